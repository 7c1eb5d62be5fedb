version: 1
device: a2
topology: kunpeng920-2x64
# An illustration. Save your own with: npu-smi info -t topo > npu-topo.txt
npuTopology: npu-topo.txt
