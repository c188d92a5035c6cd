const NAMES = [
  /\.env(?:rc|\.(?!example|sample|template|dist)[\w.-]+)?|[\w.-]+\.env|\.dev\.vars/,
  /\.(?:npmrc|netrc|pypirc|pgpass|git-credentials)|\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml))?/,
  /id_(?:rsa|dsa|ecdsa|ed25519)|[^/]+\.(?:pem|key|p12|pfx|tfvars)/,
  /\.git\/config/,
];
const CREDENTIALS = new RegExp(`/(?:${NAMES.map(({ source }) => source).join("|")})$`, "i");

/** A project may import the user's own `.env`. Masking knows only some kinds of secret, so such a file is never read. */
export const holdsCredentials = (realPath: string): boolean => CREDENTIALS.test(realPath);
