// Prints what each function of GLM gives.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/rotate_vector.hpp>
#include <glm/gtx/transform.hpp>
#include <glm/gtx/vector_angle.hpp>
#include <cstdio>
#include <initializer_list>
using namespace glm;

void list(const float *first, int count) { for (int at = 0; at < count; at++) printf("%.6f ", first[at]); puts(""); }
void show(float a) { list(&a, 1); }
void show(vec2 a) { list(&a[0], 2); }
void show(vec3 a) { list(value_ptr(a), 3); }
void show(vec4 a) { list(&a.x, 4); }
void show(mat2 a) { list(value_ptr(a), 4); }
void show(mat3 a) { list(&a[0][0], 9); }
void show(mat4 a) { list(value_ptr(a), 16); }
void show(quat a) { show(vec4(a.x, a.y, a.z, a.w)); }

int main() {
  vec3 a(1, -2, 0.5), b(0.3, 0.7, -1.1), c = a;
  c += b; c *= 2; c /= vec3(1, 2, 4); c -= 0.5f; c[1] = c.b;
  show(c); show(-a + b * a - 2.0f / b); show(cross(a, b)); show(dot(a, b)); show(length(a)); show(distance(a, b));
  show(normalize(a)); show(mix(a, b, 0.3f)); show(min(a, b)); show(max(a, b)); show(clamp(a, -1.0f, 0.7f)); show(abs(a)); show(floor(b));
  show(reflect(a, normalize(b))); show(radians(a)); show(degrees(b)); show(vec4(vec2(a), vec2(3, 4))); show(vec4(2, b)); show(vec3(vec2(b), 7));
  show(vec3(ivec3(a * 3.0f) / 2)); show(float(a == b) + 2 * float(a != b)); show(angle(normalize(a), normalize(b)));
  show(mod(-1.5f, 4.0f)); show(fract(-0.25f)); show(sign(-3.0f)); show(smoothstep(1.0f, 3.0f, 1.5f)); show(mix(1.0f, 5.0f, 0.25f)); show(half_pi<float>());

  mat4 m = scale(rotate(translate(mat4(1), a), 0.7f, b), vec3(1, 2, 3)), n = perspective(0.9f, 1.5f, 0.5f, 9.0f) * lookAt(a, b, vec3(0, 1, 0));
  show(m); show(n); show(inverse(n)); show(transpose(m)); show(determinant(n)); show(m + n * 0.5f - 2.0f * m); show(m * vec4(a, 1)); show(vec4(b, 1) * n);
  show(mat3(m)); show(inverse(mat3(m)) * mat3(n)); show(inverseTranspose(mat3(m))); show(mat4(mat3(n))); show(mat3(a, b, c) * a); show(determinant(mat3(m)));
  show(inverse(mat2(1, 2, 3, 5)) * vec2(1, 2)); show(mat2(2)); show(make_mat4(value_ptr(n))); show(identity<mat4>());
  show(frustum(-1.0f, 2.0f, -3.0f, 1.0f, 1.0f, 7.0f)); show(ortho(-1.0f, 2.0f, -3.0f, 1.0f, 1.0f, 7.0f)); show(ortho(0.0f, 4.0f, 0.0f, 3.0f));
  show(translate(a) * rotate(0.4f, b) * scale(c)); show(eulerAngleX(0.1f) * eulerAngleY(0.2f) * eulerAngleZ(0.3f));
  show(eulerAngleXYZ(0.3f, 0.5f, 0.7f)); show(yawPitchRoll(0.3f, 0.5f, 0.7f)); show(unProject(vec3(10, 20, 0.5), m, n, vec4(0, 0, 40, 30)));
  mat4 copy = m;
  vec4 column = copy[3];
  copy[3] = vec4(b, 1); copy[0][1] = 9; copy[1].z += 1; copy[2] *= 2.0f; copy *= n;
  show(copy); show(m); show(column); show(vec3(m[3]));

  quat p = angleAxis(0.8f, normalize(a)), q(b), r(1, 0, 0, 0);
  r *= p;
  show(p); show(q); show(r * q); show(mat4_cast(p * q)); show(toMat4(q)); show(mat3_cast(p)); show(p * b); show(inverse(q)); show(conjugate(p));
  show(slerp(p, q, 0.3f)); show(slerp(p, -q, 0.6f)); show(normalize(p + q)); show(rotate(p, 0.5f, b)); show(rotate(a, 0.5f, b));
  for (vec3 axis : {vec3(0.1, 0.2, 0.3), vec3(3, 0.1, 0.2), vec3(0.1, 3, 0.2), vec3(0.2, 0.1, 3)}) show(quat_cast(rotate(length(axis), axis)));
}
