import { openChronicle, type Subject } from "./open-chronicle.ts";
import { type Timeline, timeline } from "./timeline.ts";
import { Topic } from "./topic.ts";

export interface LogOptions extends Subject {
  readonly topic?: string | undefined;
  readonly actor?: string | undefined;
  readonly source?: string | undefined;
}

/** The timeline of a vault, a folder, a note or a topic. */
export function log({ topic: words, actor, source, ...subject }: LogOptions): Timeline {
  const topic = words === undefined ? undefined : new Topic(words);
  return timeline(openChronicle(subject), { topic, actor, source });
}
