import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dependenciesIn } from '../../src/artifacts/dependencies.ts';
import { migrationSteps } from '../../src/artifacts/migrations/index.ts';
import { loadParser } from '../../src/syntax/parse.ts';
import { sourceOf } from '../../src/syntax/source.ts';

const SAMPLES = {
  'package.json': '{\n "dependencies": {\n  "a": "github:o/a#main",\n  "b": "^1.0.0"\n }\n}\n',
  'requirements.txt': 'a[x]>=2 ; b\n-e git+https://h/o/c.git@main#egg=c\nhttps://github.com/o/d/archive/main.zip\n',
  'Cargo.toml': '[dependencies]\na = { git = "u", branch = "b" }\n[dependencies.c]\nversion = "1"\n',
  'pyproject.toml': '[project]\ndependencies = [\n "a>=1", # b\n { c = "d" },\n]\n',
  Gemfile: "gem 'a', '~> 1',\n  git: 'u', branch: 'b'\n",
  'pom.xml': '<!-- a --><dependency>\n<groupId>g</groupId><artifactId>a</artifactId><version>1</version></dependency>',
  'migrations/1.sql': 'ALTER TABLE "a" ADD COLUMN b int NOT NULL,\n DROP c; /* d */\nUPDATE a SET b = \'e;\' FROM f;\n',
  'db/migrate/1.rb': 'def change\n change_table :a do |t|\n  t.string :b, null: false\n end\n add_index :a, :b\nend\n',
  'migrations/1.py': "ops = [\n migrations.AddField(model_name='a', name='b', field=F()),\n RunSQL('DROP TABLE c')]\n",
  'Migrations/1.cs': 'class M { void Up() {\n Alter.Table("a").AddColumn("b").AsInt32();\n Delete.Table("c"); } }\n',
};

test.each(Object.entries(SAMPLES))(
  'whatever is cut out of %s or repeated, each entry has a line',
  async (path, sound) => {
    await loadParser(path, sound);
    const linesOf = (text: string) => {
      const source = sourceOf(path, text);
      return [...dependenciesIn(source), ...migrationSteps(source)].map(({ line }) => line);
    };
    expect(linesOf(sound)).not.toEqual([]);
    const offset = fc.nat(sound.length);
    const property = fc.property(offset, offset, (end, start) => {
      const text = sound.slice(0, end) + sound.slice(start);
      expect(linesOf(text).filter((line) => !(line >= 1 && line <= text.split('\n').length))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  },
);
