languages: [python]
imports: [pydantic, fastapi, sqlmodel, ninja]
propagators:
  same: ['*.{model_validate,model_validate_json,parse_obj,parse_raw,validate_python}(0)', '*.model_dump(this)']
types:
  number:
    [
      '{conint,confloat,PositiveInt,NonNegativeInt,NegativeInt,StrictInt,PositiveFloat,NonNegativeFloat,StrictFloat,condecimal}',
    ]
  closed: ['{UUID1,UUID4,UUID5,IPvAnyAddress,IPv4Address,IPv6Address,StrictBool,AwareDatetime,date,timedelta}']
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
