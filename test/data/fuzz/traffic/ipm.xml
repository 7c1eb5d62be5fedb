<ipm_job_profile>
<task mpi_rank="0" mpi_size="2" >
<hent key="03000100000000000000004000000001" call="MPI_Send" bytes="64" orank="1" count="3" >1 1 1</hent>
<hent key="0C000100000000000000010000000000" call="MPI_Alltoall" bytes="256" orank="0" count="3" >1 1 1</hent>
</task>
<task mpi_rank="1" mpi_size="2" >
<hent key="0300010000000000000000403FFFFFFE" call="MPI_Isend" bytes="8" orank="0" count="1" >1 1 1</hent>
</task>
</ipm_job_profile>
