"""Why a variant fails, which of its parts matter, and what to write instead."""
