"""Draft, review and export multiple-choice questions. Start from `mcq_studio.studio.Studio`."""
