#!/usr/bin/env bash
# Sets up or upgrades Tablegold on a Debian 12 server of its own, without containers.
# As root, in a clone: deploy/setup-debian.sh tables.example.org
set -euo pipefail
domain=${1:?Give the public name of the server}
deploy=$(cd "$(dirname "$0")" && pwd)
python=${PYTHON:-python$(cat "$deploy/../.python-version")}
"$python" -V >/dev/null || { echo "Install $python first, or name it in PYTHON." >&2; exit 1; }

"$deploy/install-packages.sh" browser services proxy
apt-get install -y -qq chromium-sandbox fonts-noto-cjk fonts-noto-core
id tablegold >/dev/null 2>&1 || useradd --system --create-home --home /var/lib/tablegold tablegold

"$python" -m venv /opt/tablegold
/opt/tablegold/bin/pip install --quiet -c "$deploy/constraints.txt" "$deploy/.."

if [ ! -f /etc/tablegold.env ]; then
  # PostgreSQL knows the system's user on its socket, so there is no password to keep.
  (cd / && runuser -u postgres -- createuser tablegold)
  (cd / && runuser -u postgres -- createdb -O tablegold -E UTF8 -T template0 tablegold)
  install -m 640 -g tablegold /dev/stdin /etc/tablegold.env <<EOF
TABLEGOLD_HOME=/var/lib/tablegold
TABLEGOLD_URL=https://$domain
TABLEGOLD_LOG_LEVEL=INFO
DATABASE_URL=postgres:///tablegold
CELERY_BROKER_URL=redis://127.0.0.1/0
EOF
fi

sed "s/{\$TABLEGOLD_DOMAIN}/$domain/" "$deploy/Caddyfile" >/etc/caddy/Caddyfile
install -m 644 "$deploy"/tablegold-*.service /etc/systemd/system/
systemctl daemon-reload
systemctl enable tablegold-web tablegold-worker
systemctl restart tablegold-web tablegold-worker caddy

echo "Tablegold is at https://$domain/. The first password is in: journalctl -u tablegold-web"
