languages: [python]
imports: [pydantic, fastapi]
propagators:
  same: ['*.{model_validate,model_validate_json,parse_obj}(0)']
types:
  number: ['{conint,confloat,PositiveInt,NonNegativeInt,StrictInt}']
  closed: ['{UUID4,IPvAnyAddress}']
validator:
  models: [BaseModel, SQLModel]
  pattern: [pattern, regex]
examples:
  bad:
    - sink: code
      code: |
        from pydantic import BaseModel
        class Job(BaseModel):
            line: str
        @app.post('/')
        def run(job: Job):
            eval(job.line)
  good:
    - |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          times: int
          name: str = Field(pattern=r'^\w+$')
      @app.post('/')
      def run(job: Job):
          eval(f'{job.name} * {job.times}')
