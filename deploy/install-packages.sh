#!/usr/bin/env bash
# Installs the missing system packages of the given groups, or names them where it may not.
#   browser   Chromium and its driver, for rendering and the browser tests
#   services  PostgreSQL and Redis
#   proxy     Caddy, for TLS
#   node      npm, for the JavaScript linter
set -euo pipefail

has() {
  for name in "$@"; do
    command -v "$name" >/dev/null && return 0
  done
  return 1
}

missing=()
for group in "$@"; do
  case "$group" in
    browser)
      has "${TABLEGOLD_CHROMIUM:-chromium}" chromium-browser google-chrome || missing+=(chromium)
      has "${TABLEGOLD_CHROMEDRIVER:-chromedriver}" || missing+=(chromium-driver)
      ;;
    services)
      has initdb /usr/lib/postgresql/*/bin/initdb || missing+=(postgresql)
      has redis-server || missing+=(redis-server)
      ;;
    proxy) has caddy || missing+=(caddy) ;;
    node) has npx || missing+=(npm) ;;
    *)
      echo "Unknown group: $group" >&2
      exit 2
      ;;
  esac
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo --non-interactive "${as_root[@]}")
if ! has apt-get || ! "${as_root[@]}" true 2>/dev/null; then
  echo "Please install these system packages (Debian's names): ${missing[*]}" >&2
  exit 1
fi

echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
