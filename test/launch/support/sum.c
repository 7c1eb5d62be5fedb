/* Adds up numbers of very different sizes with MPI_Allreduce, so that the order shows in the last bits.
   Rank 0 prints a checksum of the result's bytes, for a short message and for a long one. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SHORT = 64, LONG = 65536 };
static double terms[LONG], sums[LONG];

static uint64_t checksum(int count) {
  uint64_t hash = 0;
  MPI_Allreduce(terms, sums, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  for (size_t at = 0; at < count * sizeof *sums; at++) hash = hash * 131 + ((unsigned char *)sums)[at];
  return hash;
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  srand(rank + 2);
  for (int at = 0; at < LONG; at++) terms[at] = (rand() - RAND_MAX / 2) / 3.0 / (1 << rand() % 30);
  uint64_t of_short = checksum(SHORT), of_long = checksum(LONG);
  if (rank == 0) printf("sum %016lx %016lx\n", of_short, of_long);
  return MPI_Finalize();
}
