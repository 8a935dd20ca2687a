"""The question bank: one SQLite file, reached through `Bank` and its managers."""

from mcq_studio.bank.bank import Bank
from mcq_studio.bank.entry import STATES, Conflict, Entry
from mcq_studio.bank.exams import Quota
from mcq_studio.bank.search import Filter
from mcq_studio.bank.store import DamagedBank

__all__ = ["STATES", "Bank", "Conflict", "DamagedBank", "Entry", "Filter", "Quota"]
