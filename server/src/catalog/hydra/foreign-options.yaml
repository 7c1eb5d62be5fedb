# Options that a Hydra launcher refuses, though users bring them from elsewhere.
# values:  the words that it takes (default 0).
# rename:  the Hydra option that takes the same values.
# words:   what to write in its place.
# With neither, the repair is to remove it.

Open MPI:
  - {
      names: [x],
      values: 1,
      rename: -genv,
      safe: true,
      advice: 'Hydra passes on every exported variable, and `-genv` sets one.',
    }
  - { names: [H], values: 1, rename: -hosts }
  - { names: [default-hostfile], values: 1, rename: -f }
  - { names: [c], values: 1, rename: -n }
  - { names: [npernode, N], values: 1, rename: -ppn }
  - { names: [pernode], words: [-ppn, '1'] }
  - { names: [app], values: 1, rename: -configfile }
  - { names: [wd], values: 1, rename: -wdir }
  - { names: [tag-output], words: [-prepend-rank] }
  - { names: [output-filename], values: 1, rename: -outfile-pattern }
  - { names: [oversubscribe], safe: true, advice: Hydra never limits the ranks on a host. }
  - { names: [allow-run-as-root], safe: true, advice: Hydra runs as root without being asked. }
  - { names: [mca, gmca, omca, prtemca, pmixmca, gpmixmca], values: 2, advice: Only Open MPI has MCA parameters. }
  - { names: [rankfile, rf, rank-by, npersocket, cpus-per-proc, cpus-per-rank, cpu-set, cpu-list], values: 1 }
  - { names: [prefix, output, display, timeout, stdin, am, runtime-options, max-vm-size, report-uri], values: 1 }
  - { names: [nooversubscribe, use-hwthread-cpus, bynode, byslot, bycore, bind-to-core, bind-to-socket, bind-to-none] }
  - { names: [display-map, display-allocation, display-topo, display-devel-map, do-not-launch, noprefix, q, quiet] }
  - { names: [merge-stderr-to-stdout, timestamp-output, xml, enable-recovery, leave-session-attached, debug-daemons] }

srun:
  - { names: [ntasks], values: 1, rename: -n }
  - { names: [ntasks-per-node, tasks-per-node], values: 1, rename: -ppn }
  - { names: [nodelist, w], values: 1, rename: -hosts }
  - { names: [chdir], values: 1, rename: -wdir }
  - { names: [label], words: [-prepend-rank] }
  - { names: [nodes, cpus-per-task, ntasks-per-socket, distribution, hint, mpi, cpu_bind, mem-bind], values: 1 }
  - { names: [export, gres, gpus, gpus-per-node, gpus-per-task, gpu-bind, partition, time, mem], values: 1 }
  - { names: [exclusive, overcommit, overlap, exact, unbuffered, kill-on-bad-exit] }

Intel MPI:
  - { names: [perhost, grr], values: 1, rename: -ppn }
  - { names: [rr], words: [-ppn, '1'] }
  - { names: [nolocal], words: [-skip-launch-node] }
  - { names: [gwdir], values: 1, rename: -wdir }

MPICH and Open MPI:
  - { names: [report-bindings], words: [-genv, I_MPI_DEBUG, '4'] }

MPICH:
  - { names: [skip-launch-node], words: [-nolocal] }

older releases of Intel MPI:
  - names: [rdma, RDMA, dapl, DAPL, ib, IB, tmi, TMI, psm, PSM, psm2, PSM2, ofi, OFI, mx, MX]
    advice: '`FI_PROVIDER` now chooses the network.'
  - { names: [fast] }
  - { names: [umask, gumask, hostos], values: 1 }
