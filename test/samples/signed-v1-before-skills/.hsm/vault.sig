{
  "alg": "ed25519",
  "sig_version": 1,
  "signature": "c856acf2879dbf93c0c5e5b6133cd08636e7b04bbbeb54b93ace36ed3e82de7c2af8aa7f7a89f4551ef6eb4c772ececc3bea1fb0b3ad236d3dfb383bd43a890c",
  "signer_pubkey": "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
  "ts": "2026-12-31T22:29:53+00:00",
  "vault_hash": "c73358c2411c6770ab5fe1853259341e2ea5d0c46659a299c8ac53d072034099"
}
