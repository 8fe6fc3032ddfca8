// Write the kernel saxpy here, from its first line.
