languages: [php]
calls:
  pure:
    - '{trim,ltrim,rtrim,strtolower,strtoupper,substr,sprintf,htmlspecialchars,urlencode,intval}()'
    - '{str_replace,str_ireplace}() unless 3'
    - 'preg_replace() unless 4'
    - 'array_{merge,filter,unique,reverse,values,slice,diff}()'
