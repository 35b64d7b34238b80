id: risk/failing-migration
description: A migration fails on a table that has rows
severity: high
languages: [sql, python, ruby, php, javascript, typescript, csharp, java, kotlin, go]
paths: ['*migrat*', alembic/, drizzle/, flyway/, changelog/, '*.sql']
max_per_file: 5
triggers:
  - tool: failing-migration
message: '`$column` $change, so the migration fails if `$table` has $rows'
suggestion: Give `$column` a default, or let it be null, fill it in, and only then require it.
wrong_if: the table is empty wherever this runs, or the rows have been filled in already.
examples:
  bad:
    - path: migrations/2.sql
      certainty: likely
      line: 3
      code: |
        ALTER TABLE "notes"
          ADD COLUMN price numeric(8, 2),
          ADD COLUMN "owner_id" integer NOT NULL;
    - path: migrations/2.sql
      certainty: likely
      code: |
        ALTER TABLE notes ALTER COLUMN title SET NOT NULL;
    - path: notes/migrations/0002_owner.py
      certainty: likely
      code: |
        class Migration(migrations.Migration):
            operations = [
                migrations.AddField(model_name='note', name='rank', field=models.IntegerField()),
            ]
    - path: alembic/versions/b2_owner.py
      certainty: likely
      code: |
        def upgrade():
            with op.batch_alter_table('notes') as batch:
                batch.add_column(sa.Column('rank', sa.Integer(), nullable=False, default=0))
    - path: db/migrate/2_owner.rb
      certainty: likely
      code: |
        class Change < ActiveRecord::Migration[7.1]
          def change
            add_reference :notes, :owner, null: false
          end
        end
    - path: db/migrate/2_owner.rb
      certainty: likely
      code: |
        class Change < ActiveRecord::Migration[7.1]
          def change
            change_column_null :notes, :title, false
          end
        end
    - path: database/migrations/2_owner.php
      certainty: likely
      code: |
        <?php
        return new class extends Migration {
          public function up(): void {
            Schema::table('notes', function (Blueprint $table) {
              $table->foreignId('owner_id')->constrained();
            });
          }
        };
    - path: migrations/2_owner.js
      certainty: likely
      code: |
        exports.up = (knex) =>
          knex.schema.alterTable('notes', (table) => {
            table.integer('rank').notNullable();
          });
    - path: Migrations/2_Owner.cs
      certainty: likely
      code: |
        class Change : Migration {
          protected override void Up(MigrationBuilder builder) {
            builder.AddColumn<int>(name: "Rank", table: "Notes", nullable: false);
          }
        }
    - path: Migrations/2_Owner.cs
      certainty: likely
      code: |
        class Change : Migration {
          protected override void Up(MigrationBuilder builder) {
            Alter.Table("Notes").AddColumn("Rank").AsInt32().NotNullable();
          }
        }
    - path: src/migrations/2-owner.ts
      certainty: likely
      code: |
        export class Owner {
          async up(runner: QueryRunner) {
            await runner.query(`ALTER TABLE "notes" ADD "rank" integer NOT NULL`);
          }
        }
  good:
    - path: migrations/2.sql
      code: |
        ALTER TABLE notes ADD COLUMN rank integer NOT NULL DEFAULT 0;
    - path: migrations/2.sql
      code: |
        CREATE TABLE tags (id serial);
        ALTER TABLE tags ADD COLUMN name text NOT NULL;
    - path: migrations/2.sql
      code: |
        ALTER TABLE notes ADD COLUMN rank integer;
        UPDATE notes SET rank = 0;
        ALTER TABLE notes ALTER COLUMN rank SET NOT NULL;
    - path: migrations/2.sql
      code: |
        -- ALTER TABLE notes ADD COLUMN rank integer NOT NULL;
        ALTER TABLE notes ADD CONSTRAINT titled CHECK (title IS NOT NULL);
    - path: notes/migrations/0002_owner.py
      code: |
        class Migration(migrations.Migration):
            operations = [
                migrations.AddField(model_name='note', name='tag', field=models.CharField(blank=True)),
                migrations.AddField(model_name='note', name='rank', field=models.IntegerField(default=0)),
            ]
    - path: db/migrate/2_owner.rb
      code: |
        class Change < ActiveRecord::Migration[7.1]
          def change
            create_table :tags do |t|
              t.string :name, null: false
            end
          end
        end
    - path: database/migrations/2_owner.php
      files:
        config/database.php: |
          <?php return ['default' => env('DB_CONNECTION', 'mysql')];
      code: |
        <?php
        return new class extends Migration {
          public function up(): void {
            Schema::table('notes', function (Blueprint $table) {
              $table->integer('rank');
            });
          }
        };
    - path: migrations/2_owner.js
      code: |
        exports.down = (knex) =>
          knex.schema.alterTable('notes', (table) => {
            table.integer('rank').notNullable();
          });
