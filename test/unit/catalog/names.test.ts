import { describe, expect, it } from 'vitest';
import { createCatalog } from '../../../server/src/catalog/catalog';

const catalog = createCatalog();

describe('respellings', () => {
  it.each([
    ['UCX_TSL', 'UCX_TLS'],
    ['UXC_TLS', 'UCX_TLS'],
    ['ucx_tls', 'UCX_TLS'],
    ['UCX_NET_DEVICE', 'UCX_NET_DEVICES'],
    ['UCX_RNDV_THRESHOLD', 'UCX_RNDV_THRESH'],
    ['UCG_PLANC_UCX_ALLREDUCE_ATR', 'UCG_PLANC_UCX_ALLREDUCE_ATTR'],
    ['UCX_PLANC_UCX_ALLREDUCE_ATTR', 'UCG_PLANC_UCX_ALLREDUCE_ATTR'],
    ['UCG_PLANC_STARS_ISCTTERV_ATTR', 'UCG_PLANC_STARS_ISCATTERV_ATTR'],
    ['OMP_NUM_THREAD', 'OMP_NUM_THREADS'],
    ['OMP_NUMTHREADS', 'OMP_NUM_THREADS'],
    ['OMP_THREADS_NUM', 'OMP_NUM_THREADS'],
    ['OMPI_NUM_THREADS', 'OMP_NUM_THREADS'],
    ['I_MPI_PIN_DOMIAN', 'I_MPI_PIN_DOMAIN'],
    ['IMPI_PIN_DOMAIN', 'I_MPI_PIN_DOMAIN'],
    ['I_MPI_FABRIC', 'I_MPI_FABRICS'],
    ['I_MPI_CWBR', 'I_MPI_CBWR'],
    ['HCCL_COMMECT_TIMEOUT', 'HCCL_CONNECT_TIMEOUT'],
    ['HCCL_DETERMINISITIC', 'HCCL_DETERMINISTIC'],
    ['HCCL_OPEXPANSION_MODE', 'HCCL_OP_EXPANSION_MODE'],
    ['HCCL_BUFSIZE', 'HCCL_BUFFSIZE'],
    ['HCCL_BUFFER_SIZE', 'HCCL_BUFFSIZE'],
    ['HCLL_BUFFSIZE', 'HCCL_BUFFSIZE'],
    ['OMP_MCA_btl', 'OMPI_MCA_btl'],
    ['OMPI_MCA_BTL', 'OMPI_MCA_btl'],
    ['OMPI_MCA_btl_tcp_if_inclde', 'OMPI_MCA_btl_tcp_if_include'],
    ['OMPI_MCA_btl-tcp-if-include', 'OMPI_MCA_btl_tcp_if_include'],
    ['OMPI_MCA_plm_ssh_agnet', 'OMPI_MCA_plm_ssh_agent'],
  ])('takes %s for %s', (typed, meant) => {
    expect(catalog.respellings(typed)).toEqual([meant]);
  });

  it('takes no name of an author, another product or another build for a slip', () => {
    const names = `UCX_HOME UCX_DIR UCX_VERSION UCXOPT OMPI_VERSION OMPI_CC OMP_ARGS OMP_NUM_THREADS_2 OMP_NUM_THREADS2
      NUM_THREADS MKL_NUM_THREADS MP_STACKSIZE TMP_PLACES MPI_ROOT IMPI_ROOT MPI_DEBUG AI_PROVIDER UCC_TLS UCC_LOG_LEVEL
      NCCL_ALGO NCCL_BUFFSIZE RCCL_SOCKET_IFNAME TORCH_NCCL_BLOCKING_WAIT RANK_IDS DEVICE_IDS DEVICE_IP RANKTABLEFILE
      MVP_ENABLE_AFFINITY MPIR_CVAR_NO_LOCAL MPIR_CVAR_IALLREDUCE_INTRA_ALGORITHM HCOLL_ML_DISABLE_IBCAST
      HCOLL_ML_DISABLE_SCATTER UCX_IB_TC UCX_XPMEM_SEG_SIZE FI_PSM3_IFACE OMPI_MCA_gds OMPI_MCA_ptl OMPI_MCA_spml
      OMPI_MCA_spml_ucx_priority OMPI_MCA_coll_acoll_priority OMPI_MCA_coll_ucx_priority OMPI_MCA_coll_fca_enable
      OMPI_MCA_io_romio314_priority OMPI_MCA_mtl_mxm_np OMPI_MCA_plm_tm_verbose OMPI_MCA_rmaps_default_mapping_policy`;
    const suspected = names.split(/\s+/).filter((name) => catalog.respellings(name).length > 0);
    expect(suspected).toEqual([]);
  });
});

describe('concerns', () => {
  it('holds for the variables of libraries, launchers and schedulers, and for slips of them', () => {
    const names = ['UCX_ANYTHING', 'SLURM_NTASKS', 'SRUN_CPUS_PER_TASK', 'HYDRA_X', 'NCCL_DEBUG', 'RANK_ID', 'UXC_TLS'];
    expect(names.filter((name) => !catalog.concerns(name))).toEqual([]);
  });

  it("does not hold for a script's own", () => {
    expect(['PATH', 'NP', 'i', 'TMP_DIR', 'constructor'].filter(catalog.concerns)).toEqual([]);
  });
});

describe('find', () => {
  it('knows the names that UCX only lists as inherited, with the type of their heirs', () => {
    expect(catalog.find('UCX_IB_TRAFFIC_CLASS')).toMatchObject({ type: 'ucx-number-auto', default: 'auto' });
  });

  it('knows a whole family of removed names, but not at the cost of a listed one', () => {
    expect(catalog.find('I_MPI_DAPL_UD_RDMA_MIXED')).toMatchObject({
      name: 'I_MPI_DAPL_UD_RDMA_MIXED',
      status: 'removed',
    });
    expect(catalog.find('UCX_BUILTIN_BCAST_ALGORITHM').status).toBe('renamed');
  });

  it("lets the user's records add names and replace built-in ones", () => {
    const own = createCatalog([{ name: 'SOLVER_DEPTH', type: 'integer', min: 1, max: 4 }, { name: 'UCX_TLS' }]);
    expect(own.find('SOLVER_DEPTH').grammar.check('5', { dialects: [] })[0].message).toMatch(/too large.*from 1 to 4/);
    expect(own.respellings('SOLVER_DEPHT')).toEqual(['SOLVER_DEPTH']);
    expect(own.find('UCX_TLS').library).toBe('own');
    expect(own.all().filter(({ name }) => name === 'UCX_TLS')).toHaveLength(1);
  });
});
