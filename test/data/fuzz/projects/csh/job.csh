#!/bin/tcsh
setenv I_MPI_PIN_DOMAIN omp
set np = 4
set hosts = (a b)
@ total = $np * 2
if ($?DEBUG) then
  setenv I_MPI_DEBUG 4
else if ($np > 2) then
  unsetenv I_MPI_DEBUG
endif
foreach n (1 2)
  mpirun -np $total -ppn $n -hosts $hosts[1] ./app >& log
end
