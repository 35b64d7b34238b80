id: risk/destructive-migration
description: A migration deletes data
severity: medium
languages: [sql, python, ruby, php, javascript, typescript, csharp, java, kotlin, go]
paths: ['*migrat*', alembic/, drizzle/, flyway/, changelog/, '*.sql']
max_per_file: 5
triggers:
  - tool: destructive-migration
message: '$loss. Rolling the migration back does not bring the data back'
suggestion: If the data is still wanted, rename instead, or copy it first. If not, say why in a comment above this line.
wrong_if: nothing uses the data any more, or it has been copied already.
examples:
  bad:
    - path: migrations/2.sql
      certainty: likely
      code: |
        ALTER TABLE notes DROP COLUMN title;
    - path: prisma/migrations/2_name/migration.sql
      certainty: likely
      line: 1
      code: |
        ALTER TABLE "Note" DROP COLUMN "title",
        ADD COLUMN "name" TEXT;
    - path: migrations/2.sql
      certainty: likely
      code: |
        TRUNCATE notes;
    - path: notes/migrations/0002_owner.py
      certainty: likely
      code: |
        class Migration(migrations.Migration):
            operations = [
                migrations.RemoveField(model_name='note', name='title'),
            ]
    - path: alembic/versions/b2_owner.py
      certainty: likely
      code: |
        def upgrade():
            op.drop_table('notes')
    - path: db/migrate/2_owner.rb
      certainty: likely
      code: |
        class Change < ActiveRecord::Migration[7.1]
          def change
            remove_column :notes, :title, :string
          end
        end
    - path: database/migrations/2_owner.php
      certainty: likely
      code: |
        <?php
        return new class extends Migration {
          public function up(): void {
            Schema::table('notes', function (Blueprint $table) {
              $table->dropColumn(['title', 'body']);
            });
          }
        };
    - path: migrations/2_owner.js
      certainty: likely
      code: |
        exports.up = (knex) =>
          knex.schema.alterTable('notes', (table) => {
            table.dropColumn('title');
          });
    - path: Migrations/2_Owner.cs
      certainty: likely
      code: |
        class Change : Migration {
          protected override void Up(MigrationBuilder builder) {
            builder.DropColumn(name: "Title", table: "Notes");
          }
        }
    - path: db/002_notes.sql
      certainty: likely
      code: |
        UPDATE tags SET rank = 1;
        ALTER TABLE notes DROP COLUMN title;
  good:
    - path: db/migrations/0007_ids.go
      code: |
        package migrations
        func up(tx *sql.Tx) {
          fill(tx)
          tx.Exec("DROP TABLE id_map")
        }
        func fill(tx *sql.Tx) { tx.Exec("CREATE TEMP TABLE id_map (old TEXT, new TEXT)") }
    - { path: migrations/2_drop_notes.sql, code: DROP TABLE notes; }
    - path: migrations/2.sql
      code: |
        -- Titles have been part of the body since version 2.
        ALTER TABLE notes DROP COLUMN title;
    - path: migrations/2.sql
      code: |
        ALTER TABLE notes DROP COLUMN fulltext;
        ALTER TABLE notes ADD COLUMN fulltext text GENERATED ALWAYS AS (title || body) STORED;
    - path: migrations/2.sql
      code: |
        CREATE TABLE new_notes (id integer);
        INSERT INTO new_notes SELECT id FROM notes;
        DROP TABLE notes;
        ALTER TABLE new_notes RENAME TO notes;
    - path: migrations/2.sql
      code: |
        -- +goose Up
        ALTER TABLE notes DROP CONSTRAINT titled;
        -- +goose Down
        DROP TABLE notes;
    - path: migrations/2.down.sql
      code: |
        DROP TABLE notes;
    - path: notes/migrations/0002_owner.py
      code: |
        class Migration(migrations.Migration):
            operations = [
                migrations.RunPython(copy_titles),
                migrations.RemoveField(model_name='note', name='title'),
            ]
    - path: alembic/versions/b2_owner.py
      code: |
        def downgrade():
            op.drop_table('notes')
    - path: Migrations/2_Owner.cs
      code: |
        class Change : Migration {
          protected override void Down(MigrationBuilder builder) {
            builder.DropTable(name: "Notes");
          }
        }
    - path: migrations/3_kind.js
      code: |
        exports.up = async (knex) => {
          const rows = await knex('notes').select('id', 'kind');
          await knex.schema.alterTable('notes', (table) => table.dropColumn('kind'));
          await knex.schema.alterTable('notes', (table) => table.string('kind'));
          for (const { id, kind } of rows) await knex('notes').where({ id }).update({ kind });
        };
