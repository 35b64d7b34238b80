languages: [php]
sources:
  request: ['WP_REST_Request.{get_param,get_params,get_json_params}()']
  # An author of posts writes a shortcode's attributes.
  stored: ['shortcode_atts()']
sinks:
  sql: ['$wpdb.{query,prepare,get_results,get_row,get_var,get_col}(0)']
  url: ['wp_remote_{get,post,head,request}(0)']
  redirect: ['wp_redirect(0)']
  deserialise: ['maybe_unserialize(0)']
sanitizers:
  number: ['absint()']
  all: ['sanitize_{key,title,file_name,html_class,hex_color,sql_orderby}()']
  html: ['{esc_html*,esc_attr*,esc_url,esc_js,esc_textarea,wp_kses*,wp_json_encode}()']
  tags: ['{sanitize_text_field,sanitize_textarea_field,wp_strip_all_tags}()']
  sql: ['$wpdb.prepare()']
  quotes: ['esc_sql()']
  redirect: ['{wp_validate_redirect,admin_url,home_url}()']
propagators:
  same: ['wp_unslash(0)']
examples:
  bad:
    - sink: html
      proved: false
      code: |
        <?php echo '<input value="' . sanitize_text_field($_GET['name']) . '">';
    - sink: sql
      code: |
        <?php
        $wpdb->get_results("SELECT * FROM posts WHERE id = " . sanitize_text_field(wp_unslash($_GET['id'])));
  good:
    - |
      <?php
      $wpdb->get_results($wpdb->prepare('SELECT * FROM posts WHERE id = %d', $_GET['id']));
    - |
      <?php
      echo esc_html($_GET['name']);
