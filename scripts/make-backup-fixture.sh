#!/usr/bin/env bash
# Backs up a new demo newsroom as this version's fixture, which every later release must open.
set -euo pipefail
cd "$(dirname "$0")/.."

sample="test/operations/samples/demo-$(node -p 'require("./package.json").version').backup"
if [ -e "$sample" ] || [ -e "$sample.key" ]; then
  echo "$sample exists, and a released sample is never replaced. Raise the version in package.json first." >&2
  exit 1
fi

unset DATABASE_URL GLEANER_SECRET_KEY SMTP_URL
GLEANER_DATA_DIR=$(mktemp -d)
trap 'rm -rf "$GLEANER_DATA_DIR"' EXIT
# test/operations/released-backups.test.ts signs in with these.
export GLEANER_DATA_DIR GLEANER_ADMIN_EMAIL=admin@example.org GLEANER_ADMIN_PASSWORD='the demo fixture'

npm run --silent build
npm run --silent demo >/dev/null
mkdir -p test/operations/samples
node bin/gleaner.js backup "$sample"
