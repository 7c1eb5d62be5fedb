# SYNTAX TEST "source.shell"

#SBATCH --nodes=2 -J name # why
#^^^^^^ keyword.control.directive.rankwise
#       ^^^^^^^ constant.other.option.rankwise
#               ^ constant.numeric.rankwise
#                    ^^^^ string.other.rankwise
#                         ^^^^^ comment.line.number-sign.rankwise
##SBATCH --nodes=4
#        ^^^^^^^ - constant.other.option.rankwise
  # rankwise: assume NP=64
#   ^^^^^^^^^ keyword.control.directive.rankwise
#             ^^^^^^ keyword.other.rankwise
#                    ^^ variable.other.rankwise
#                       ^^ string.other.rankwise
mpirun -np 4 --map-by core --mca pml ucx -x UCX_TLS=rc ./app --verbose
#       ^^ constant.other.option.launcher.rankwise
#              ^^^^^^ constant.other.option.launcher.rankwise
#                                ^^^ variable.other.constant.parameter.rankwise
#                                           ^^^^^^^ variable.other.constant.parameter.rankwise
#                                                              ^^^^^^^ - constant.other.option.launcher.rankwise
OPTIONS="--bind-to core -genv I_MPI_PIN 1"
#        ^^^^^^^^^ constant.other.option.launcher.rankwise
#                             ^^^^^^^^^ variable.other.constant.parameter.rankwise
ls my-np --np-like MY_UCX_DIR # mpirun --map-by UCX_TLS
#  ^^^^^^^^^^^^^^^ - constant.other.option.launcher.rankwise
#                  ^^^^^^^^^^ - variable.other.constant.parameter.rankwise
#                                      ^^^^^^^^ - constant.other.option.launcher.rankwise
#                                               ^^^^^^^ - variable.other.constant.parameter.rankwise
HCCL_BUFFSIZE=200 ./train
#^^^^^^^^^^^^ variable.other.assignment.shell
