languages: [c, cpp]
calls:
  opens:
    - '{fopen,fdopen,opendir,popen,open,socket,malloc,calloc,strdup,strndup}()'
  borrows:
    - 'f{read,write,gets,puts,getc,putc,printf,scanf,seek,tell,eof,error,flush,stat}()'
    - '{read,readdir,write,lseek,sizeof,printf,sprintf,snprintf}()'
    - 'mem{cpy,set,cmp,move}()'
    - 'str{cpy,cat,cmp,ncpy,ncat,ncmp,len}()'
    - 'std.{fread,fwrite,fgets,fputs,fprintf,memcpy,memset,strcpy,strlen}()'
