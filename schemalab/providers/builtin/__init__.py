"""The built-in model: Granite 4.0 350M, or any GGUF file, on xllamacpp."""
