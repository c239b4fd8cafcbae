"""ONNX Runtime sessions that are safe across threads and forks."""

import os
import threading
from pathlib import Path
from typing import Any

import onnxruntime
from thinc.api import get_current_ops


class Graph:
    """A graph of one output. Each call runs on its caller's thread alone, without the GIL."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sessions: dict[int, Any] = {}
        self._locks: dict[int, threading.Lock] = {}

    def __call__(self, **inputs: Any) -> Any:
        process = os.getpid()  # a session does not survive a fork
        with self._locks.setdefault(process, threading.Lock()):
            if process not in self._sessions:
                self._sessions[process] = open_session(self.path)
        return self._sessions[process].run(None, inputs)[0]


def open_session(path: Path) -> Any:
    """A single-thread session, on the GPU if spaCy uses one and the runtime has CUDA."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    providers = ["CPUExecutionProvider"]
    has_cuda = "CUDAExecutionProvider" in onnxruntime.get_available_providers()
    if has_cuda and get_current_ops().device_type == "gpu":
        providers.insert(0, "CUDAExecutionProvider")
    # The fused kernel is several times slower than an addition and a plain normalisation.
    return onnxruntime.InferenceSession(
        str(path), options, providers, disabled_optimizers=["SkipLayerNormFusion"]
    )
