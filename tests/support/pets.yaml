openapi: 3.0.3
info: {title: Pets, version: 1.0}
paths:
  /pets:
    get:
      operationId: listPets
      tags: [pets]
      summary: Lists pets.
      description: |
        For example:
        ```
        GET /pets?limit=2
        ```
      parameters:
        - $ref: '#/components/parameters/Limit'
        - {name: Authorization, in: header, required: true, schema: {type: string}}
      responses:
        200: {description: OK}
    post:
      operationId: pets.create
      tags: [pets]
      requestBody:
        required: true
        content:
          application/xml: {schema: {type: string}}
          application/json:
            schema: {$ref: '#/components/schemas/Pet'}
  /pets/{name}:
    parameters:
      - {name: name, in: path, schema: {type: string}}
    put:
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Pet'}
  /trees:
    post:
      operationId: plant
      tags: [garden]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Tree'}
    get:
      operationId: elsewhere
      parameters:
        - $ref: other.yaml#/Limit
components:
  parameters:
    Limit:
      name: limit
      in: query
      description: How many.
      schema: {type: integer, minimum: 0, exclusiveMinimum: true, example: 5, x-internal: true}
  schemas:
    Thing:
      type: object
      required: [id]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string}
    Pet:
      allOf:
        - $ref: '#/components/schemas/Thing'
        - type: object
          required: [name]
          properties:
            size: {type: string, enum: [small, large], nullable: true}
            owner: {nullable: true, allOf: [{$ref: '#/components/schemas/Thing'}]}
            nullable: {type: boolean}
    Tree:
      type: object
      properties:
        branches: {type: array, items: {$ref: '#/components/schemas/Tree'}}
