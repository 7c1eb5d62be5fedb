device: a3
