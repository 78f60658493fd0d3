#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 tint;
uniform mat4 projection, view, model;
out vec4 shade;
void main() { shade = tint; gl_Position = projection * view * model * vec4(position, 1.0); }
