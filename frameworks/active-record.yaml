languages: [ruby]
sinks:
  sql:
    - '{,*.}{find_by_sql,count_by_sql,exec_query,exec_update,exec_delete,select_all,select_one,select_rows,select_value,select_values}(0)'
    - '{connection.execute,Arel.sql,Sequel.lit}(0)'
    - '{,*.}{where,group,having,joins}(0)'
    # These more often take a hash.
    - '?{,*.}{not,rewhere,find_by,delete_by,destroy_by,update_all}(0)'
    # Since Rails 6.1 these refuse text that is not a column's name.
    - '?{,*.}{order,reorder,pluck}(0)'
sanitizers:
  sql: ['*.{permit,to_h,to_sym,quote,quote_column_name,quote_table_name}()', '{,*.}sanitize_sql*()']
examples:
  bad:
    - sink: sql
      code: |
        User.where("name = '#{params[:name]}'")
    - sink: sql
      code: |
        User.order(Arel.sql(params[:sort]))
  good:
    - |
      User.where("name = ?", params[:name])
    - |
      User.where(["name = ?", params[:name]])
    - |
      User.where({ name: params[:name] })
    - |
      User.find_by(name: params[:name])
