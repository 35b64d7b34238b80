import { type Pull, REPOSITORY, Refusal, type State, type Token, checkedBody, commentUrl } from './state.ts';

interface Call {
  state: State;
  token: Token;
  query: URLSearchParams;
  body: any;
}

const ROUTES: [RegExp, (call: Call, part: string) => unknown][] = [
  [/^GET \/compare\/(.+)$/, compare],
  [/^GET \/pulls()$/, listPulls],
  [/^GET \/pulls\/(\d+)$/, ({ state }, number) => pullPayload(state, state.pull(+number))],
  [
    /^GET \/collaborators\/([^/]+)\/permission$/,
    ({ state }, login) => ({ permission: state.permissions[login] ?? 'read' }),
  ],
  [/^POST \/issues\/(\d+)\/comments$/, createComment],
  [/^PATCH \/issues\/comments\/(\d+)$/, updateComment],
  [/^DELETE \/issues\/comments\/(\d+)$/, deleteComment],
  [/^POST \/pulls\/(\d+)\/reviews$/, createReview],
];

/** `route` is a method and a path below the repository. */
export function answerRest(route: string, call: Call) {
  if (!route.startsWith('GET') && !call.token.write) throw new Refusal(403, 'Resource not accessible by integration');
  for (const [pattern, answer] of ROUTES) {
    const match = pattern.exec(route);
    if (match) return answer(call, decodeURIComponent(match[1]));
  }
  throw new Refusal(404, 'Not Found');
}

export function pullPayload(state: State, pull: Pull) {
  return {
    number: pull.number,
    state: pull.landed.length ? 'closed' : 'open',
    base: { ref: pull.target, sha: state.sha(pull.target), repo: { full_name: REPOSITORY } },
    head: { ref: pull.branch, sha: state.sha(pull.branch), repo: { full_name: pull.fork ? 'fork/shop' : REPOSITORY } },
  };
}

function listPulls({ state, query }: Call) {
  return state.pulls
    .map((pull) => pullPayload(state, pull))
    .filter(({ head }) => `${head.repo.full_name.split('/')[0]}:${head.ref}` === query.get('head'))
    .filter((pull) => ['all', pull.state].includes(query.get('state') ?? 'open'))
    .reverse();
}

function compare({ state, query }: Call, range: string) {
  const [base, head] = range.split('...');
  const size = Math.min(Number(query.get('per_page') ?? 250), 250);
  const start = (Number(query.get('page') ?? 1) - 1) * size;
  try {
    const commits = state.origin.git('rev-list', '--reverse', `${base}..${head}`).split('\n').filter(Boolean);
    return {
      base_commit: { sha: state.sha(base) },
      merge_base_commit: { sha: state.origin.git('merge-base', base, head) },
      total_commits: commits.length,
      commits: commits.slice(start, start + size).map((sha) => ({ sha, node_id: `C_${sha}` })),
    };
  } catch {
    throw new Refusal(404, `No common ancestor between ${base} and ${head}.`);
  }
}

function createComment({ state, token, body }: Call, number: string) {
  onlyKeys(body, ['body']);
  const pull = state.pull(+number);
  const comment = state.say(pull.comments, token.login, body.body);
  return { id: comment.id, html_url: commentUrl(pull, comment) };
}

function locate(state: State, id: string) {
  for (const { comments } of state.pulls) {
    const index = comments.findIndex((comment) => comment.id === +id);
    if (index >= 0) return { comments, index };
  }
  throw new Refusal(404, 'Not Found');
}

// Write access is enough to edit or delete anyone's comment, so nothing here protects a forged one.
function updateComment({ state, body }: Call, id: string) {
  onlyKeys(body, ['body']);
  const { comments, index } = locate(state, id);
  comments[index].body = checkedBody(body.body);
  return { id: +id };
}

function deleteComment({ state }: Call, id: string) {
  const { comments, index } = locate(state, id);
  comments.splice(index, 1);
}

function createReview({ state, token, body }: Call, number: string) {
  onlyKeys(body, ['commit_id', 'event', 'body', 'comments']);
  const pull = state.pull(+number);
  if (body.event !== 'COMMENT') throw new Refusal(400, 'Without the event COMMENT the review would stay pending');
  if (body.commit_id !== state.sha(pull.branch)) throw new Refusal(422, 'commit_id is not the head');
  for (const comment of body.comments) {
    onlyKeys(comment, ['path', 'body', 'line', 'side', 'start_line', 'start_side']);
    checkedBody(comment.body);
    const { line, side, start_line: start = line, start_side: startSide } = comment;
    const wellFormed = side === 'RIGHT' && (!('start_line' in comment) || (start < line && startSide === 'RIGHT'));
    const placed = hunksOf(state, pull, comment.path).some(([first, last]) => first <= start && line <= last);
    // One bad comment rejects them all, without naming itself.
    if (!wellFormed || !placed) throw new Refusal(422, 'Line could not be resolved');
  }
  const review = state.say(pull.reviews, token.login, body.body);
  for (const { path, line, start_line, body: text } of body.comments) {
    const thread = { id: state.nextId(), path, line, start_line, resolved: false, comments: [] };
    state.say(thread.comments, token.login, text);
    pull.threads.push(thread);
  }
  return { id: review.id };
}

function hunksOf(state: State, pull: Pull, path: string) {
  const diff = state.origin.git('--literal-pathspecs', 'diff', `${pull.target}...${pull.branch}`, '--', path);
  return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].map(([, first, count = '1']) => [
    +first,
    +first + +count - 1,
  ]);
}

/** GitHub ignores a misspelt key, which would hide the slip. */
function onlyKeys(body: object, allowed: string[]) {
  const unknown = Object.keys(body).find((key) => !allowed.includes(key));
  if (unknown) throw new Refusal(400, `Unknown key ${unknown}`);
}
