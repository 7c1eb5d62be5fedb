version: 1
device: a3
