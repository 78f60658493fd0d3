// Shaders and a mesh, each read from its file in another of the usual ways.
#pragma once
#include <GL/glew.h>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

struct Corner { char mark; float position[3]; unsigned char tint[4]; };

inline GLuint makeProgram() {
  std::ifstream in("shaders/flat.vert");
  std::string vertex((std::istreambuf_iterator<char>(in)), std::istreambuf_iterator<char>());
  FILE *file = fopen("shaders/flat.frag", "rb");
  fseek(file, 0, SEEK_END);
  long size = ftell(file);
  rewind(file);
  char *fragment = (char *) malloc(size + 1);
  fragment[fread(fragment, 1, size, file)] = 0;
  const char *texts[] = {vertex.c_str(), fragment};
  GLuint program = glCreateProgram();
  for (int at = 0; at < 2; at++) {
    GLuint shader = glCreateShader(at ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &texts[at], NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  return program;
}

inline void fill(GLenum target, const void *data, size_t bytes) {
  GLuint buffer;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, bytes, nullptr, GL_STATIC_DRAW);
  glBufferSubData(target, 0, bytes, data);
}

inline int uploadWedge() {
  std::vector<Corner> corners;
  std::vector<unsigned short> indices;
  std::ifstream file("wedge.obj");
  std::string line, kind;
  while (std::getline(file, line)) {
    std::istringstream words(line);
    words >> kind;
    Corner corner = {'c', {}, {(unsigned char) (250 - 60 * corners.size()), 140, (unsigned char) (70 * corners.size()), 255}};
    int a, b, c;
    if (kind == "v" && words >> corner.position[0] >> corner.position[1] >> corner.position[2]) corners.push_back(corner);
    if (sscanf(line.c_str(), "f %d//%*d %d//%*d %d//%*d", &a, &b, &c) == 3) for (int index : {a, b, c}) indices.push_back(index - 1);
  }
  GLuint array;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  fill(GL_ARRAY_BUFFER, &corners[0], corners.size() * sizeof(Corner));
  fill(GL_ELEMENT_ARRAY_BUFFER, indices.data(), 2 * indices.size());
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Corner), (char *) NULL + 4);
  glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Corner), (void *) offsetof(Corner, tint));
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
  glEnable(GL_DEPTH_TEST);
  glClearColor(0.1f, 0.1f, 0.2f, 1);
  return indices.size();
}
