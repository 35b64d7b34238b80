import { Repo } from '../repo.ts';

export const REPOSITORY = 'acme/shop';

/** What each token may do, and whom it speaks as. */
export const TOKENS: Record<string, { login: string; write: boolean; contents?: boolean }> = {
  'write-token': { login: 'github-actions', write: true },
  'contents-token': { login: 'github-actions', write: true, contents: true },
  'read-token': { login: 'github-actions', write: false },
  'personal-token': { login: 'maintainer', write: true },
};
export type Token = (typeof TOKENS)[string];

export interface Comment {
  id: number;
  login: string;
  body: string;
}

export interface ReviewThread {
  id: number;
  path: string;
  line: number;
  start_line?: number;
  resolved: boolean;
  comments: Comment[];
}

export interface Pull {
  number: number;
  branch: string;
  target: string;
  fork: boolean;
  /** What merging it put on the target branch. */
  landed: string[];
  /** The heads that force-pushes replaced. */
  replaced: string[];
  comments: Comment[];
  reviews: Comment[];
  threads: ReviewThread[];
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** One repository on GitHub: real git objects, and its pull requests. */
export class State {
  origin = new Repo();
  pulls: Pull[] = [];
  permissions: Record<string, string> = { maintainer: 'write', owner: 'admin', triager: 'read' };
  lastId = 0;

  open(branch: string, { fork = false, target = 'main' } = {}) {
    const number = this.pulls.length + 1;
    const pull: Pull = {
      number,
      branch,
      target,
      fork,
      landed: [],
      replaced: [],
      comments: [],
      reviews: [],
      threads: [],
    };
    this.pulls.push(pull);
    return pull;
  }

  pull(number: number) {
    const pull = this.pulls[number - 1];
    if (!pull) throw new Refusal(404, 'Not Found');
    return pull;
  }

  sha(revision: string) {
    return this.origin.git('rev-parse', '--verify', `${revision}^{commit}`);
  }

  /** Adds a comment to a pull request's `comments` or `reviews`, or to a thread's. */
  say(list: Comment[], login: string, body: string) {
    const comment = { id: this.nextId(), login, body: checkedBody(body) };
    list.push(comment);
    return comment;
  }

  nextId() {
    return ++this.lastId;
  }
}

export function checkedBody(body: unknown) {
  if (typeof body !== 'string' || !body.trim()) throw new Refusal(422, 'Body cannot be blank');
  if (body.length > 65_536) throw new Refusal(422, 'Body is too long (maximum is 65536 characters)');
  return body;
}

export function commentUrl(pull: Pull, comment: Comment) {
  return `https://github.invalid/${REPOSITORY}/pull/${pull.number}#issuecomment-${comment.id}`;
}
