# It is usually a global.
languages: [javascript, typescript]
sources:
  stored:
    [
      '{*.val,$*.text,$*.*.text,jQuery.text}() unless 0',
      '{*.attr,$*.data,jQuery.data}() unless 1',
      '{$,jQuery}.{get,getJSON,post}()',
    ]
sinks:
  html:
    - '*.html(0)'
    - '{$,jQuery,local.$,local.jQuery}(0)'
    - '{$*,jQuery,$*.*}.{append,prepend,before,after,replaceWith,wrapInner,wrapAll}(0)'
    - '?*.{append,prepend,before,after,replaceWith,wrap}(0)'
sanitizers:
  # It gives an element. Its argument is a sink of its own.
  all: ['{$,jQuery,local.$,local.jQuery}()']
examples:
  bad:
    - { sink: html, code: "$('#note').html(location.hash);" }
    - { sink: html, code: "$('#list').append('<li>' + $('#name').val() + '</li>');", proved: false }
  good:
    - "$('#list').append($('<li>').text($('#name').val()));"
