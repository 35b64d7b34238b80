languages: [typescript, javascript]
imports: ['@nestjs']
parameters:
  request: ['{Query,Param,Body,Headers,MessageBody,Args,UploadedFile}']
routes:
  - { annotation: ['{Get,Post,Put,Patch,Delete,All}'], prefix: [Controller], returns: html }
validator:
  number: [ParseIntPipe, ParseFloatPipe]
  closed: [ParseBoolPipe, ParseUUIDPipe, ParseEnumPipe]
examples:
  bad:
    - sink: code
      code: "import { Get, Query } from '@nestjs/common'; class A { @Get() run(@Query('line') line: string) { eval(line); } }"
  good:
    - "import { Get, Param, ParseIntPipe } from '@nestjs/common'; class A { @Get(':id') run(@Param('id', ParseIntPipe) id) { eval(id); } }"
