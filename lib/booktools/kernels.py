"""A new Jupyter kernel for each lesson, without paying each time for the same imports.

Starting a kernel and loading its libraries takes longer than the shorter lessons' own work. Where
Python starts processes from a fork server, as on Linux, that server loads them once and each kernel
is a copy of it. No cell runs in the server, so no lesson can leave a trace for the next.
"""

import multiprocessing
import os
import sys
from threading import Thread
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner

# What a kernel sets for itself as it starts, which is too late for what the server has loaded.
AS_IN_JUPYTER = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",
}
SHARED = [
    __name__,
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "matplotlib.figure",
    "sklearn.datasets",
    "sklearn.linear_model",
]


def expect_kernels(count: int, settings: dict[str, str]) -> None:
    """Say how many will be started, and which `settings` their libraries read as they load."""
    os.environ.update(settings | AS_IN_JUPYTER | dict(os.environ))
    if count > 2:  # for fewer, loading libraries that they may not need would not pay
        multiprocessing.set_forkserver_preload(SHARED)


def new_kernel() -> AsyncKernelManager:
    """The manager of a kernel of this Python, which is not yet started."""
    # With no folders to search, "python3" cannot be some other installation's kernel.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if multiprocessing.get_start_method() == "forkserver":
        kernel.provisioner = _Forking(kernel_spec=kernel.kernel_spec, parent=kernel)
    return kernel


class _Forking(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        process = _Process(target=_serve, args=(cmd[cmd.index("-f") :], options["env"]))
        process.start()
        self.process = process  # type: ignore[assignment]
        return self.connection_info


class _Process(multiprocessing.Process):
    """With as much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return self.exitcode

    wait = poll  # Jupyter calls it only when the process has ended

    def send_signal(self, number: int) -> None:
        if self.pid and self.is_alive():
            os.kill(self.pid, number)


def _serve(arguments: list[str], environment: dict[str, str]) -> None:
    """Turn this process into a kernel that has this environment."""
    from ipykernel.kernelapp import launch_new_instance

    os.environ.clear()
    os.environ.update(environment)
    # The cells must load the book's library afresh: from PYTHONPATH, and with these settings.
    sys.path.insert(0, environment["PYTHONPATH"])
    for name in list(sys.modules):
        if name.partition(".")[0] in ("booktools", "shrinkage"):
            del sys.modules[name]
    Thread(target=_end_with_parent, daemon=True).start()
    launch_new_instance(arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
