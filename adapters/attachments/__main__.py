"""The process that reads one file: its name and then its bytes come in, and JSON goes out."""

import json
import os
import sys
from dataclasses import asdict

from ...engine.model.errors import BadInput
from .formats import read

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    name = json.loads(sys.stdin.buffer.readline())
    try:
        json.dump(asdict(read(name, sys.stdin.buffer.read())), sys.stdout)
    except BadInput as problem:
        json.dump({"problem": str(problem)}, sys.stdout)
