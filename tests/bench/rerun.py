"""rerun.py FILE COUNT: the script that a pyopencl user runs again after each edit."""

import sys
from pathlib import Path

import numpy as np
import pyopencl as cl


def main(path: Path, count: int) -> None:
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    program = cl.Program(context, path.read_text()).build()

    values = np.arange(count, dtype=np.float32)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    buffer = cl.Buffer(context, flags, hostbuf=values)
    program.work(queue, (count,), None, buffer)
    cl.enqueue_copy(queue, values, buffer)
    print(values[:4])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
