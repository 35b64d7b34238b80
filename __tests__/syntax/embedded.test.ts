import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { unescapedOutput } from '../../src/checks/templates/unescaped-output.ts';
import { languagesOf } from '../../src/languages/names.ts';
import { walk } from '../../src/syntax/nodes.ts';
import { loadParser } from '../../src/syntax/parse.ts';
import { regionsOf, sourceOf } from '../../src/syntax/source.ts';

async function regions(path, text) {
  await loadParser(path, text);
  return regionsOf(sourceOf(path, text));
}

const SCRIPTS = [
  [
    'a.vue',
    '<template><p>{{ a }}</p></template>\n<script setup lang="ts" generic="T extends A<B>">\nprobe(a as B)\n</script>',
    'vue html typescript',
  ],
  [
    'a.svelte',
    '<script context="module">// a</script>\n<script>\nprobe()\n</script>{#if a}b{/if}',
    'svelte html javascript',
  ],
  [
    'a.html',
    '<!-- <script>hidden()</script> -->\n<script type="text/template">hidden()</script><SCRIPT>\nprobe({{ a|tojson }}){% if b %};{% endif %}</SCRIPT>',
    'html javascript',
  ],
  ['a.html.erb', '<% if a %>\n<script>\nprobe(<%= b %>)</script><% end # c %>', 'html ruby javascript'],
  ['a.html.erb', '<%# hidden() %>\n<%= form_with do |f| -%>\n<%= probe(f) %><% end %>', 'html ruby'],
  ['a.html.erb', "<%= render 'a', b: %>\n<% if c %>\n<%= probe() %><% end %>", 'html ruby'],
  ['a.ejs', '<% items.forEach((item) => { %>\n<%= item; %>\n<%= probe(item) %><% }) %>', 'html javascript'],
  ['a.jsp', '<%@ page import="a.B" %><%-- <% hidden(); %> --%>\n<% if (a) { %>\n<%= probe() %><% } %>', 'html java'],
  ['a.cshtml', '@* @{ hidden(); } *@\n@{\nvar a = probe();\n<p>b</p>\n}', 'html csharp'],
  ['a.razor', '<p>a</p>\n@code {\nint A { get; set; } = probe();\n}', 'html csharp'],
  ['a.blade.php', '{{-- <?php hidden() ?> --}}\n@php\nprobe();\n@endphp', 'php'],
  ['a.blade.php', '@if($a)\n<script>\nprobe(@json($a), {{ $b }})</script>@endif', 'php javascript'],
];

test.each(SCRIPTS)('%s: the code is read at its own lines: %s', async (path, text, languages) => {
  const programs = (await regions(path, text)).flatMap(({ program }) => program ?? []);
  const calls = programs.flatMap((program) => program.all('call'));
  expect(languagesOf(path, text).join(' ')).toBe(languages);
  expect(programs.flatMap(({ errors }) => errors)).toEqual([]);
  expect(calls.filter(({ name }) => name === 'probe' || name === 'hidden')).toMatchObject([{ name: 'probe', line: 3 }]);
});

/** For each kind of file: request data, what is likely, what is only suspected, and what draws nothing. */
const OUTPUTS = {
  'a.vue': [
    ['<p v-html="$route.query.q"/>'],
    [
      '<p v-html="post.body"/>',
      '<p v-html="body"/>',
      '<p v-html="b"/><script setup>const b = computed(() => marked(props.text))</script>',
      `<p v-html="$t('hi', { who: user.name })"/>`,
    ],
    ['<p v-html="post.bodyHtml"/>', '<p v-html="helper(post)"/>'],
    [
      '<p v-text="a"/>',
      '<!-- <p v-html="a"/> -->',
      `<p v-html="$t('hi', { n: user.id })"/>`,
      '<p v-html="b"/><script>export default { computed: { b() { return sanitize(this.a) } } }</script>',
      '<p v-html="m[k]"/><script setup>const m = { a: "<b>" }</script>',
    ],
  ],
  'a.svelte': [
    [`<p>{@html $page.url.searchParams.get('q')}</p>`],
    ['{@html `<b>${user.name}</b>`}'],
    [],
    ['{user.name}', '{@html a ? "<br>" : ""}'],
  ],
  'a.jsx': [
    [],
    ['<p dangerouslySetInnerHTML={{ __html: a.text }} />'],
    [],
    ['const s = purify(a); <p dangerouslySetInnerHTML={{ __html: s }} />'],
  ],
  'a.html.erb': [
    ['<%== params[:q] %>', '<%= raw params[:q] %>', '<%= "<b>#{params[:q]}</b>".html_safe %>'],
    ['<%= @post.title.html_safe %>', '<% q = params[:q] %><%== q %>'],
    ['<%= raw @post.body_html %>'],
    [
      '<%= params[:q] %>',
      '<%== h(params[:q]) %>',
      '<%== params[:n].to_i %>',
      '<%= raw "#{@page + 1}".length %>',
      '<%== render "a" %>',
      '<% q = params[:q]; q = h(q) %><%== q %>',
    ],
  ],
  'a.text.erb': [[], [], [], ['<%== @post.title %>']],
  'a.ejs': [
    ['<%- req.query.q %>'],
    ['<%- user.name; -%>'],
    [],
    ['<%= user.name %>', '<%- include("a", { b }) %>', '<%- body %>'],
  ],
  'a.html': [
    ['<p>{{ request.args.q|safe }}', '<p>{{ request.GET.q | upper | safe }}', `<p>{{ app.request.get('q')|raw }}`],
    [
      '<p>{{ a.b|safe }}',
      '<p>{% autoescape off %}{{ a }}{% endautoescape %}',
      '<p>{{{ a.b }}}',
      '<p>{{ "x" if a else b.c|safe }}',
    ],
    [],
    [
      '<p>{{ a }}',
      '<p>{{ a|tojson|safe }}',
      '<p>{# {{ a|safe }} #}',
      '<p>{{ "<br>"|safe }}',
      '<p>{{ form.name|safe }}',
      'Plain text: {{ a|safe }}',
      '<p>{% raw %}{{ a|safe }}{% endraw %}',
    ],
  ],
  'a.blade.php': [
    [`{!! request('q') !!}`, `{!! $_GET['q'] !!}`],
    ['{!! nl2br($a->text) !!}'],
    [],
    ['{{ $a }}', '{!! e($a) !!}', '{!! csrf_field() !!}', '@{!! $a !!}'],
  ],
  'a.cshtml': [
    ['<p>@Html.Raw(Context.Request.Query["q"])'],
    ['<p>@Html.Raw(Model.Bio)', '<p>@((MarkupString)post.Text)'],
    [],
    ['<p>@Model.Bio', '<p>@Html.Raw(Json.Serialize(Model))'],
  ],
  'a.jsp': [
    ['<%= request.getParameter("q") %>', '<p>${param.q}', '<c:out value="${param.q}" escapeXml="false"/>'],
    ['<p>${user.name}'],
    [],
    [
      '<c:out value="${param.q}"/>',
      '${fn:escapeXml(param.q)}',
      '<%= row %>',
      '${page}',
      `\${empty param.q ? 'a' : 'b'}`,
      '<%= request.getContextPath() %>',
    ],
  ],
  'a.gohtml': [
    ['<p>{{ .Request.FormValue "q" | safeHTML }}'],
    ['<p>{{ safeHTML .Post.Text }}', '<p>{{- $a.Text | noescape -}}'],
    [],
    ['<p>{{ .Post.Text }}', '<p>{{ .Text | sanitize | safeHTML }}'],
  ],
};

describe.each(Object.entries(OUTPUTS))('unescaped output in %s', (path, groups) => {
  const expected = [['proved'], ['likely'], ['suspected'], []];
  test.each(groups.flatMap((texts, at) => texts.map((text) => [text, expected[at]])))(
    '%s is %j',
    async (text, certainties) => {
      const matches = (await regions(path, `\n${text}`)).flatMap((region) =>
        ['request', 'other'].flatMap((of) => unescapedOutput.find(region, { of })),
      );
      expect(matches.map(({ certainty = 'proved' }) => certainty)).toEqual(certainties);
      for (const { line } of matches) expect(line).toBe(2);
    },
  );
});

test('any damaged template gives regions of its own length, with sound trees', async () => {
  const documents = [...SCRIPTS, ...Object.entries(OUTPUTS).map(([path, groups]) => [path, groups.flat().join('\n')])];
  const property = fc.asyncProperty(fc.constantFrom(...documents), fc.nat(), fc.nat(), async ([path, whole], a, b) => {
    const text = whole.slice(a % whole.length) + whole.slice(0, b % whole.length);
    for (const region of await regions(path, text)) {
      expect(region.lines.map(({ length }) => length)).toEqual(text.split('\n').map(({ length }) => length));
      const misplaced = [];
      if (region.program)
        walk(region.program.root, (node) => void (node.end > text.length && misplaced.push(node.syntax)));
      expect(misplaced).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});
