import type { Node } from '../../languages/program.ts';
import { embeddingsOf } from '../../languages/templates/index.ts';
import { type Module, moduleOf } from '../../project/index.ts';
import { optionsOf } from '../../frameworks/operands.ts';
import { constantOf } from '../../semantic/constants.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { child } from '../../syntax/nodes.ts';
import { analysisFor } from '../../taint/analysis.ts';
import { pathsInto } from '../../taint/paths.ts';
import { changedCode } from '../changed-code.ts';
import { NO_ARGUMENTS } from '../match.ts';
import { describe } from '../security/flow-evidence.ts';
import type { Match, SourceTool } from '../tool.ts';

const RENDERS = /^(render(_template|_to_string|_to_response)?|TemplateResponse|view)$/;
const EXTENSIONS = ['', '.ejs', '.hbs', '.handlebars', '.njk', '.html', '.blade.php'];
/** A variable, with no filter but the one that turns escaping off. */
const PLAIN_OUTPUT = /^\s*\$?(\w+)\s*(\|\s*(safe|raw)\s*)?$/;

/** The one file that a call's name for a template means. Laravel spells folders with dots. */
function templateOf({ project: { tree } }: Module, call: Node): string | undefined {
  const name = argumentsOf(call)
    .slice(0, 2)
    .map(constantOf)
    .find((value) => typeof value === 'string');
  if (!name) return undefined;
  const stem = call.name === 'view' ? name.replaceAll('.', '/') : name;
  const paths = EXTENSIONS.flatMap((extension) =>
    tree.named(stem.replace(/.*\//, '') + extension).filter((path) => path.endsWith(`/${stem}${extension}`)),
  );
  return paths.length === 1 ? paths[0] : undefined;
}

/** By variable, the first line that prints it as it is. */
function unescapedIn(path: string, text: string): Map<string, number> {
  const lines = new Map<string, number>();
  for (const { start, end } of embeddingsOf(path, text).flatMap(({ outputs }) => outputs)) {
    const name = PLAIN_OUTPUT.exec(text.slice(start, end))?.[1];
    if (name && !lines.has(name)) lines.set(name, text.slice(0, start).split('\n').length);
  }
  return lines;
}

function matchesOf(module: Module, call: Node): Match[] {
  const pairs = optionsOf(call).filter((pair) => pair.kind === 'pair' && child(pair, 'value')?.kind !== 'string');
  const file = pairs.length > 0 ? templateOf(module, call) : undefined;
  const text = file && module.project.tree.read(file);
  if (!file || !text) return [];
  const unescaped = unescapedIn(file, text);
  return pairs.flatMap((node) => {
    const [line, input] = [unescaped.get(node.name ?? ''), child(node, 'value')];
    if (!line || !input) return [];
    const analysis = analysisFor(module);
    const sink = { module, node, kind: 'html' as const, inputs: [input], guess: true, needsEvidence: false };
    const path = pathsInto(analysis, sink).find(
      ({ flow, certainty }) => flow.kind === 'request' && certainty !== 'suspected',
    );
    if (!path) return [];
    const match = describe(analysis, module, path);
    const printed = {
      file,
      line,
      code: text.split('\n')[line - 1]?.trim().slice(0, 200) ?? '',
      note: 'printed without escaping',
    };
    return { ...match, captures: { ...match.captures, template: file }, flow: [...(match.flow ?? []), printed] };
  });
}

export const renderedValue: SourceTool = {
  name: 'rendered-value',
  description:
    'Finds request data that a handler gives to a template which prints it without escaping. Captures `$source`, `$sink` and `$template`.',
  args: NO_ARGUMENTS,
  find(source) {
    const module = moduleOf(source);
    const calls = changedCode(source)
      .all('call')
      .filter(({ name = '' }) => RENDERS.test(name));
    return module ? calls.flatMap((call) => matchesOf(module, call)) : [];
  },
};
