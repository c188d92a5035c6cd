// A model that asks for scripted tool calls. It speaks just enough of each protocol to be sent a host's context.
import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";

/** Each run has a network namespace of its own, so the port is always free. */
export const MOCK_URL = "http://127.0.0.1:8642";

function anthropicEvents(model, call, text = "ok") {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id: call.id, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ];
  return [
    {
      type: "message_start",
      message: { id: `msg_${call?.id}`, type: "message", role: "assistant", model, content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}

function chatCompletion({ model, stream }, call) {
  const asked = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const message = call
    ? { role: "assistant", content: null, tool_calls: [{ index: 0, id: call.id, type: "function", function: asked }] }
    : { role: "assistant", content: "ok" };
  const choice = { index: 0, [stream ? "delta" : "message"]: message, finish_reason: call ? "tool_calls" : "stop" };
  const object = stream ? "chat.completion.chunk" : "chat.completion";
  return JSON.stringify({ id: "reply", object, created: 0, model, choices: [choice] });
}

function answer(response, route, body, call, reply) {
  const send = (type, text) => response.writeHead(200, { "content-type": type }).end(text);
  if (route.endsWith("/messages")) return send("text/event-stream", anthropicEvents(body.model, call, reply).join(""));
  if (!route.endsWith("/chat/completions")) return response.writeHead(404).end("{}");
  const completion = chatCompletion(body, call);
  if (body.stream) return send("text/event-stream", `data: ${completion}\n\ndata: [DONE]\n\n`);
  return send("application/json", completion);
}

/**
 * Asks for each of `calls`, a list of `{name, input}`, in turn. `finished` resolves to the requests of the
 * conversation as soon as the last has come, which is left unanswered. A call that is null ends the model's turn.
 */
export async function startMock(calls, pages = {}) {
  const turns = [];
  const server = http.createServer(async (request, response) => {
    const bytes = await buffer(request).catch(() => "");
    const text = String(request.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
    const body = text ? JSON.parse(text) : {};
    const route = new URL(request.url, MOCK_URL).pathname;
    // A request on the side, as for a title, offers no tools.
    const offersTools = [body, ...(Array.isArray(body.input) ? body.input : [])].some((part) => part.tools?.length);
    // Claude Code asks on the side for a summary of a page that it fetched. Ours is the page itself.
    const summary = Object.values(pages).find((page) => text.includes(JSON.stringify(page.trim()).slice(1, -1)));
    if (!offersTools || /count_?tokens/i.test(route)) return answer(response, route, body, undefined, summary);
    const call = calls[turns.length];
    turns.push(body);
    if (call) answer(response, route, body, { id: `call_${turns.length}`, ...call });
    else if (call === null) answer(response, route, body);
    else server.emit("finished");
  });
  const { port, hostname } = new URL(MOCK_URL);
  await once(server.listen(Number(port), hostname), "listening");
  return { turns, finished: once(server, "finished").then(() => turns) };
}
