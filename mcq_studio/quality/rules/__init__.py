"""The flaw rules. Each takes an Item and yields Findings; its words are in the language files."""

from mcq_studio.quality.rules import cues, numbers, options, soundness, stem

# In the order in which a teacher should see them: what breaks a question, then what weakens it.
RULES = (
    soundness.no_key,
    soundness.option_count,
    soundness.duplicate_option,
    numbers.equal_numbers,
    soundness.wrong_language,
    stem.refers_to_text,
    stem.unfocused_stem,
    stem.true_false_in_disguise,
    stem.negative_stem,
    stem.padding,
    options.throwaway_option,
    options.option_lengths,
    cues.grammar_cue,
    cues.word_echo,
    cues.convergence,
    cues.logical_cue,
    options.absolute_term,
    options.vague_term,
    options.of_the_above,
    options.combined_options,
    numbers.unordered_numbers,
    stem.gap_in_stem,
)
