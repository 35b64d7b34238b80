languages: [javascript, typescript]
calls:
  async:
    - 'fetch()'
    - 'node-fetch()'
    - 'fs.promises.*()'
    - '{bcrypt,bcryptjs}.{compare,hash}()'
    - 'argon2.{verify,hash}()'
    - 'timers.promises.setTimeout()'
    - 'fetch.{json,text}()'
    - '{PrismaClient,prisma}.*.{find*,create*,update*,upsert,delete*,count}()'
    - 'mongoose.model.{findOne*,findById*,updateOne,updateMany,deleteOne,deleteMany,create,exists}()'
  blocks:
    - 'child_process.{execSync,execFileSync,spawnSync}()'
    - 'crypto.{pbkdf2Sync,scryptSync,generateKeyPairSync}()'
  opens:
    - 'fs.openSync()'
    - 'fs.promises.open()'
    - 'pg.Pool.connect() unless 0'
    - 'createPool.getConnection() unless 0'
    - '{puppeteer,chromium,firefox,webkit}.launch()'
  borrows:
    - 'fs.{read,write,fstat,readFile,writeFile}Sync()'
  pure:
    - '*.{trim,trimStart,trimEnd,toLowerCase,toUpperCase}() unless 0'
    - '*.{toSorted,toReversed,toSpliced,padStart,padEnd,substring,replaceAll,slice}()'
    - '*.concat() unless 1'
    - '?*.{trim,concat}()'
