// The web, as a host sees it: a proxy that answers for scripted pages itself, and passes nothing on.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";

const PROXY = new URL("http://127.0.0.1:8643");

/** Serves `pages`, which maps an https URL to its text. Returns the environment that leads a host there. */
export async function startWeb(pages, folder) {
  const [key, cert] = ["web.key", "web.crt"].map((name) => path.join(folder, name));
  const names = Object.keys(pages).map((url) => `DNS:${new URL(url).hostname}`);
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=${names}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const site = https.createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(cert) }, (asked, response) => {
    const page = pages[`https://${asked.headers.host}${asked.url}`];
    response.writeHead(page === undefined ? 404 : 200, { "content-type": "text/plain" }).end(page);
  });
  const proxy = http.createServer().on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    site.emit("connection", socket);
  });
  await once(proxy.listen(Number(PROXY.port), PROXY.hostname), "listening");
  return { HTTPS_PROXY: PROXY.origin, NO_PROXY: PROXY.hostname, NODE_EXTRA_CA_CERTS: cert, CURL_CA_BUNDLE: cert };
}
