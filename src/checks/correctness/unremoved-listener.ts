import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { sharesGlobals } from '../../project/resolve/names.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { callsByName } from '../../semantic/functions.ts';
import { child, enclosing, functionName, receiverOf } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { codeOf, matchAt, quote, replacing, wordsOf } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';

const SETS_UP = /^(componentDidMount|mounted|created|connectedCallback|ngOnInit|ngAfterViewInit|onMounted|onMount)$/;
const TEARS_DOWN =
  /^(componentWillUnmount|beforeDestroy|destroyed|beforeUnmount|unmounted|disconnectedCallback|ngOnDestroy|on(Before)?Unmount(ed)?|onDestroy)$/;
/** Parts of an application that are made once, and stay until the page goes. */
const STAYS =
  /\b(app|main|root|layouts?|shell|header|footer|nav(bar)?|sidebar|mixins?|plugins?|providers?|embed|init\w*)\b/;
const EFFECT = /^use(Layout)?Effect$/;

/** The name of the function around a node, or of the call that this function is given to. */
function hookAround(node: Node): string {
  const fn = enclosing(node, 'function');
  return (fn?.role === 'argument' ? fn.parent?.name : fn && functionName(fn)) ?? '';
}

/** It stands in the function that an effect returns. */
function isInCleanUp(node: Node): boolean {
  const fn = enclosing(node, 'function');
  return TEARS_DOWN.test(hookAround(node)) || (fn?.parent?.kind === 'return' && EFFECT.test(hookAround(fn)));
}

function partsOf(call: Node): (string | undefined)[] {
  const [event, listener] = argumentsOf(call);
  const target = receiverOf(call);
  return [target && codeOf(target), event?.value ?? (event && codeOf(event)), listener && codeOf(listener)];
}

function callsNamed({ program }: Node, name: string): Node[] {
  return callsByName(program).get(name) ?? [];
}

/** A plain script, or one that mounts an application, sets up its page once. */
function comesAndGoes(module: Module): boolean {
  const isRoot = callsByName(module.program).has('createApp') || callsByName(module.program).has('Vue');
  const names = wordsOf(module.path.replace(/^(.*\/)?(src|app)\//, ''));
  return !isRoot && !STAYS.test(names) && !(sharesGlobals(module) && /\b(static|public)\//.test(module.path));
}

function addedListener(module: Module, call: Node): Match[] {
  const [target, event, listener] = partsOf(call);
  const callee = child(call, 'callee');
  if (!callee || !event || /\b(once|signal)\b/.test(codeOf(argumentsOf(call)[2] ?? callee))) return [];
  const removals = callsNamed(call, 'removeEventListener');
  if (removals.some((removal) => partsOf(removal)[1] === event || argumentsOf(removal)[0]?.kind !== 'string'))
    return [];
  const what = `The listener for ${quote(argumentsOf(call)[0] ?? call)}`;
  if (isInCleanUp(call)) {
    const isAddedAbove = callsNamed(call, 'addEventListener').some(
      (other) => other !== call && partsOf(other).join() === partsOf(call).join(),
    );
    const fix = replacing(callee, codeOf(callee).replace(/add(?=EventListener$)/, 'remove'));
    return isAddedAbove
      ? [matchAt(call, { what, why: 'the clean-up adds it again where it should remove it' }, { fix })]
      : [];
  }
  const isUnmatched = (removal: Node): boolean =>
    partsOf(removal)[2] === listener &&
    !callsNamed(call, 'addEventListener').some(
      (other) => partsOf(other)[1] === partsOf(removal)[1] || argumentsOf(other)[0]?.kind !== 'string',
    );
  const mistaken = removals.find(isUnmatched);
  if (mistaken)
    return [
      matchAt(mistaken, {
        what,
        why: `this removes it from ${quote(argumentsOf(mistaken)[0] ?? mistaken)}, to which it was never added`,
      }),
    ];
  const outlivesComponent = /^(window|document(\.body)?)$/.test(target ?? '') && SETS_UP.test(hookAround(call));
  const isAddedInCleanUp = callsNamed(call, 'addEventListener').some(isInCleanUp);
  return outlivesComponent && !isAddedInCleanUp && comesAndGoes(module)
    ? [matchAt(call, { what, why: `nothing removes it from \`${target}\`` })]
    : [];
}

function startedTimer(module: Module, call: Node): Match[] {
  const isLeft = SETS_UP.test(hookAround(call)) && !/clear(Interval|Timeout)/.test(call.program.text);
  return isLeft && comesAndGoes(module)
    ? [matchAt(call, { what: 'The timer', why: 'nothing calls `clearInterval`' })]
    : [];
}

export const unremovedListener = moduleTool(
  'unremoved-listener',
  'A component adds a listener or starts a timer, and does not undo that when it goes.',
  (module) => {
    const code = changedCode(module.source);
    return (code.mentions(/addEventListener|setInterval/) ? code.all('call') : []).flatMap((call) => {
      if (call.name === 'setInterval') return startedTimer(module, call);
      return call.name === 'addEventListener' ? addedListener(module, call) : [];
    });
  },
);
