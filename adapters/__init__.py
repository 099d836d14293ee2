"""Stores, providers and embedders behind the engine's ports."""

import os

# ONNX Runtime and the Hugging Face client report usage unless told not to, and each reads its switch
# once, as it loads. Every import of either is below this package, so this always comes first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")  # Windows has none for most users.
