import { roleOf } from '../change/role.ts';
import { type Tree, folderOf, foldersAround } from '../change/tree.ts';
import { memo } from '../core/memo.ts';
import type { Module } from '../project/index.ts';

const PAGE_SCRIPT = /(^|\/)(static|public|assets|wwwroot|webapp|app\/javascript|resources\/js)\/|\.(vue|svelte|html)$/;

/** Files that start or deploy a program, at most two folders down. */
const STARTS_PROGRAM = new RegExp(
  '^(main\\.go|src/main\\.rs|((public|web|www|htdocs)/)?index\\.php)$|^([^/]+/){0,2}(' +
    'Procfile|[\\w-]+\\.service|artisan|config\\.ru|(manage|[aw]sgi)\\.py|appsettings\\.json|Startup\\.cs|' +
    'src/main/(webapp/.*|resources/application\\.(properties|ya?ml)))$',
);
const SIGN_IN_PAGE =
  /(^|\/)(log|sign)[_-]?in\.(html?|vue|svelte|[jt]sx|jsp|cshtml|twig|tmpl|ejs|pug|hbs|(blade\.)?php)$/i;
const IMAGE = /^([^/]+\/){0,2}(Docker|Container)file[^/]*$/;
const MAX_IMAGES = 4;

/** The files which show that a repository is run, and not imported. */
const entryPointsOf = memo((tree: Tree): string[] => {
  const matching = (pattern: RegExp): string[] =>
    tree.paths.filter((path) => pattern.test(path) && roleOf(path) === 'source');
  if (/"type"\s*:\s*"project"/.test(tree.read('composer.json') ?? '')) return ['composer.json'];
  const signs = [...matching(STARTS_PROGRAM), ...matching(SIGN_IN_PAGE)];
  const listens = (path: string): boolean => /^\s*EXPOSE\s/m.test(tree.read(path) ?? '');
  return signs.length > 1 ? signs : [...signs, ...matching(IMAGE).slice(0, MAX_IMAGES).filter(listens)];
});

function nearest(tree: Tree, path: string, name: string): string | undefined {
  const manifest = foldersAround(folderOf(path))
    .map((folder) => (folder ? `${folder}/${name}` : name))
    .find((it) => tree.has(it));
  return manifest && tree.read(manifest);
}

/** The file belongs to a program that is deployed, so the repository holds all of its callers. */
export const isInApplication = memo(({ path, project: { tree } }: Module): boolean => {
  const manifest = /\.([cm]?[jt]sx?|vue|svelte)$/.test(path) ? nearest(tree, path, 'package.json') : undefined;
  if (/"private"\s*:\s*true|"start"\s*:[^]*"(express|koa|fastify|next|nuxt|@nestjs\/core)"\s*:/.test(manifest ?? ''))
    return true;
  if (/(^|\/)internal\/.*\.go$/.test(path) && nearest(tree, path, 'go.mod')) return true;
  return entryPointsOf(tree).some((it) => it !== path);
});

/** The file that other projects get when they import its npm package. */
export const isPackageEntry = memo((module: Module): boolean => {
  const manifest = nearest(module.project.tree, module.path, 'package.json');
  const main = manifest && (/"main"\s*:\s*"(?:\.\/)?([^"]+?)(?:\.js)?"/.exec(manifest)?.[1] ?? 'index');
  const isMain = (folder: string): boolean =>
    module.path === `${folder}${main}.js` && module.project.tree.has(`${folder}package.json`);
  return !!main && isMain(module.path.slice(0, -`${main}.js`.length)) && !isInApplication(module);
});

/** Code that is not published for other projects to call: an application's, or a site's pages. */
export function isApplicationCode(module: Module): boolean {
  return (PAGE_SCRIPT.test(module.path) && !module.path.endsWith('.php')) || isInApplication(module);
}

/** A field that holds what a user wrote. A bare `name`, `title` or `message` is as often the program's own. */
export function soundsFilledIn(name: string): boolean {
  const isWritten = /(comment|subject|description|e?mail|note|bio|\wname|-name)s?$/i.test(name);
  return isWritten && !/class|tag|node|host|icon|theme|field|type|(file|path|url)[_-]?name/i.test(name);
}

/** With the defaults of Rails 7 and later, `redirect_to` raises an error for another host. */
export const refusesOtherHosts = memo(({ path, project: { tree } }: Module): boolean => {
  const config = nearest(tree, path, 'config/application.rb') ?? '';
  return Number(/load_defaults\W+([\d.]+)/.exec(config)?.[1]) >= 7 && !config.includes('open_redirect');
});

/** From 3.2, Ruby matches in linear time, unless a pattern looks around or refers back. */
export const hasLinearRegexes = memo(({ path, program, project: { tree } }: Module): boolean => {
  if (program.language !== 'ruby') return false;
  const written = nearest(tree, path, '.ruby-version') ?? /^ruby .*/m.exec(nearest(tree, path, 'Gemfile') ?? '')?.[0];
  const [major = 0, minor = 0] = written?.match(/\d+/g)?.map(Number) ?? [];
  return major > 3 || (major === 3 && minor >= 2);
});

const REWRITES_REQUEST = /^(?!.*strip).*(array_walk(_recursive)?\(\s*\$_POST\b|\$_POST\s*=\s*\w+\(.*\$_POST\b)/im;
const MAX_ESCAPING_FILES = 30;

/** A PHP application that adds slashes to everything in a request before any page reads it. */
export const escapesEveryRequest = memo((module: Module): boolean =>
  module.project
    .modulesWith('addslashes', module, MAX_ESCAPING_FILES)
    .items.some(({ source }) => REWRITES_REQUEST.test(source.text)),
);
