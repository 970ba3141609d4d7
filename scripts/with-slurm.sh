#!/usr/bin/env bash
# Runs a command beside a real one-node Slurm cluster, which ends when the command does:
#
#     scripts/with-slurm.sh node dist/harness/bin.js reproduce --figure 8 --executor slurm
#
# The cluster asks for no credentials, so it and the command get a network of their own that leads
# nowhere. Needs root, and Debian's slurmctld, slurmd, slurm-client and iproute2.
#
# MAX_ARRAY_SIZE and MAX_JOB_COUNT set the cluster's limits of those names. With ACCOUNTING=1 it enforces
# the limits that the command sets with sacctmgr, which also needs slurmdbd, mariadb-server-core and
# mariadb-client-core.
set -euo pipefail
PATH="$PATH:/usr/sbin:/sbin"

fail() {
  echo "with-slurm.sh: $*" >&2
  exit 2
}

if [[ ${1-} != --inside ]]; then
  (($#)) || fail 'give it a command to run'
  ((EUID == 0)) || fail 'slurmd needs root'
  for program in slurmctld slurmd sbatch ip unshare ${ACCOUNTING:+slurmdbd mariadbd}; do
    command -v "$program" >/dev/null || fail "$program is not installed"
  done
  # When the first process of a PID namespace ends, so do all the daemons and jobs in it.
  exec unshare --net --uts --pid --mount-proc --fork --kill-child "$BASH" "$0" --inside "$@"
fi
shift
(($$ == 1)) || fail '--inside is for its own use'

folder=$(mktemp -d)
# Left running, the daemons would save their state into the folder while it is being removed.
trap 'cat "$folder"/*.pid 2>/dev/null | xargs -r kill -KILL || true; rm -rf "$folder"' EXIT

hostname localhost
ip link set lo up
# Slurm resolves no name at all, not even localhost, on a machine whose only address is 127.0.0.1.
ip address add 192.0.2.1/32 dev lo

export SLURM_CONF="$folder/slurm.conf"
cat >"$SLURM_CONF" <<CONFIGURATION
ClusterName=hncp
SlurmctldHost=localhost
SlurmUser=root
AuthType=auth/none
CredType=cred/none
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MaxArraySize=${MAX_ARRAY_SIZE:-1001}
MaxJobCount=${MAX_JOB_COUNT:-10000}
NodeName=localhost CPUs=$(nproc)
PartitionName=main Nodes=localhost Default=YES
CONFIGURATION
echo 'CgroupPlugin=cgroup/v1' >"$folder/cgroup.conf"
mkdir "$folder/state" "$folder/spool"

# In a session of its own, a daemon outlives a Ctrl-C and can still cancel the command's jobs.
start() { setsid --fork "$@" >>"$folder/log" 2>&1 </dev/null; }
await() {
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < 90)) || fail "the cluster did not start:"$'\n'"$(cat "$folder/log")"
    sleep 0.2
  done
}
is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
listens() { [[ $(ss --no-header --listening --tcp "sport = $1") ]]; }

if [[ ${ACCOUNTING-} ]]; then
  cat >>"$SLURM_CONF" <<CONFIGURATION
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageEnforce=limits,qos
CONFIGURATION
  install --mode=600 /dev/stdin "$folder/slurmdbd.conf" <<CONFIGURATION
AuthType=auth/none
DbdHost=localhost
SlurmUser=root
PidFile=$folder/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
CONFIGURATION
  database=(--no-defaults --user=root --datadir="$folder/database" --innodb-log-file-size=8M)
  mariadb-install-db "${database[@]}" >>"$folder/log" 2>&1 || fail "$(cat "$folder/log")"
  start mariadbd "${database[@]}" --skip-grant-tables --socket="$folder/socket" --pid-file="$folder/mariadbd.pid"
  await listens 3306
  start slurmdbd -D
  await listens 6819
  sacctmgr --immediate add cluster hncp >>"$folder/log"
fi
start slurmctld -D
start slurmd -D
await is_idle

# What names the partitions and accounts of another cluster means nothing here.
unset "${!SBATCH_@}" SLURM_CLUSTERS
"$@"
