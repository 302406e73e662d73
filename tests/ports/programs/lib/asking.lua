return io.read()
