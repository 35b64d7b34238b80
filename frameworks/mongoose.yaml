# With the MongoDB driver. Models are usually imported from a file of the project's own.
languages: [javascript, typescript]
sources:
  stored: ['mongoose.model.{findById,findOne}()']
sinks:
  nosql:
    - '{mongoose.model,collection,Model}.{find,findOne,findOneAndUpdate,findOneAndDelete,updateOne,updateMany,deleteOne,deleteMany,remove}(0)'
    # Other things that are called a collection take new values first.
    - '{mongoose.model,Model,*db.collection,database.collection,local.collection}.update(0)'
    - '?*.{findOne,findOneAndUpdate,findOneAndDelete,updateOne,updateMany,deleteOne,deleteMany}(0) unless where:'
    - '?*collection.{find,remove}(0)'
  code: ['$where:']
sanitizers:
  all: ['{,*.}ObjectId()']
examples:
  bad:
    - sink: nosql
      code: |
        app.post('/', (req) => db.collection('users').update({ name: req.body.name }, changes));
    - sink: nosql
      code: "const User = require('mongoose').model('User'); app.post('/', (req) => User.findOne({ name: req.body.name }));"
  good:
    - |
      app.post('/', (req) => req.collection.update(req.body));
    - "const User = require('mongoose').model('User'); app.post('/', (req) => User.findOne({ name: String(req.body.name) }));"
