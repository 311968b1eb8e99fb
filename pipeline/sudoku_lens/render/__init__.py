"""Page and verdicts -> picture, PDF, terminal text, report or export."""
