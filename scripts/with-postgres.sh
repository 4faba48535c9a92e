#!/usr/bin/env bash
# Runs a command against a throwaway PostgreSQL cluster, named to it by TEST_DATABASE_URL.
# KEEP_FSYNC=1 leaves commits durable, for benchmarks.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "Usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi

find_binaries() {
  local folder
  # Client-only packages have a pg_config too, so each candidate must hold the server.
  while IFS= read -r folder; do
    if [ -x "$folder/initdb" ] && [ -x "$folder/pg_ctl" ]; then
      echo "$folder"
      return
    fi
  done < <(
    pg_config --bindir 2>/dev/null || true
    dirname "$(command -v initdb)"
    printf '%s\n' /usr/lib/postgresql/*/bin | sort -rV
  )
  echo 'No PostgreSQL server found. Install it, or put its initdb and pg_ctl on PATH.' >&2
  return 1
}

binaries=$(find_binaries)
cluster=$(mktemp -d)
owner=''

# PostgreSQL refuses to run as root.
as_owner() (
  cd "$cluster"
  if [ -n "$owner" ]; then runuser -u "$owner" -- "$@"; else "$@"; fi
)

remove_cluster() {
  as_owner "$binaries/pg_ctl" stop --pgdata data --mode immediate >/dev/null 2>&1 || true
  rm -rf "$cluster"
}
trap remove_cluster EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$cluster/password"
if [ "$(id -u)" -eq 0 ]; then
  if id postgres >/dev/null 2>&1; then owner=postgres; else owner=nobody; fi
  chown -R "$owner" "$cluster"
fi

as_owner "$binaries/initdb" --pgdata data --username postgres --pwfile password \
  --auth scram-sha-256 --encoding UTF8 --locale C --no-sync >/dev/null

port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
if [ "${KEEP_FSYNC:-}" = 1 ]; then fsync=on; else fsync=off; fi
cat >>"$cluster/data/postgresql.conf" <<SETTINGS
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
max_connections = 200
jit = off
fsync = $fsync
SETTINGS

if ! as_owner "$binaries/pg_ctl" start --pgdata data --log log --wait >/dev/null; then
  cat "$cluster/log" >&2
  exit 1
fi

TEST_DATABASE_URL="postgres://postgres:$password@127.0.0.1:$port/postgres" "$@"
