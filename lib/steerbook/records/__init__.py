"""Row types, storage, resume and statistics. Nothing here imports torch."""
