// GLM's vectors, square matrices and quaternions. What is `__native` is in glm.js, which takes a method's object first.
// The functions whose names end in `$glm` make steps.
namespace glm {
#define MAKE(T, parts) T parts __native $gNew;
#define VECTOR(V, T, parts, fields) struct V __native { T fields; MAKE(V, ()) explicit MAKE(V, (T)) V parts __native $gOf; \
  explicit MAKE(V, (...)) T &operator[](int) __native $gPart; int length() __native $gSize;
#define LIST(...) __VA_ARGS__
struct vec3; struct vec4; struct mat3; struct mat4; struct quat;
VECTOR(ivec2, int, (int, int), LIST(x, y)) };
VECTOR(ivec3, int, (int, int, int), LIST(x, y, z)) };
VECTOR(ivec4, int, (int, int, int, int), LIST(x, y, z, w)) };
VECTOR(uvec2, unsigned, (unsigned, unsigned), LIST(x, y)) };
VECTOR(uvec3, unsigned, (unsigned, unsigned, unsigned), LIST(x, y, z)) };
VECTOR(uvec4, unsigned, (unsigned, unsigned, unsigned, unsigned), LIST(x, y, z, w)) };
VECTOR(vec2, float, (float, float), LIST(x, y)) MAKE(vec2, (vec3 &)) MAKE(vec2, (ivec2 &)) };
VECTOR(vec3, float, (float, float, float), LIST(x, y, z)) MAKE(vec3, (vec4 &)) MAKE(vec3, (ivec3 &)) };
VECTOR(vec4, float, (float, float, float, float), LIST(x, y, z, w)) MAKE(vec4, (vec3, float)) };
#define MATRIX(M, V, count, columns) struct M __native { float entries[count]; M() __native $gMatrix; \
  explicit M(float) __native $gMatrix; M columns __native $gMatrix; explicit M(...) __native $gMatrix; \
  V &operator[](int) __native $gColumn; int length() __native $gSize;
MATRIX(mat2, vec2, 4, (vec2, vec2)) };
MATRIX(mat3, vec3, 9, (vec3, vec3, vec3)) mat3(mat4 &) __native $gMatrix; };
MATRIX(mat4, vec4, 16, (vec4, vec4, vec4, vec4)) mat4(mat3 &) __native $gMatrix; explicit mat4(quat &) __native construct$glm; };
struct quat __native {
  float x, y, z, w;
  quat() __native $gQuaternion; quat(float, float, float, float) __native $gQuaternion; quat(float, vec3) __native $gQuaternion;
  explicit quat(vec3) __native $gQuaternion; explicit quat(mat3) __native $gQuaternion; explicit quat(mat4) __native $gQuaternion;
};
typedef mat4 mat4x4, fmat4; typedef mat3 mat3x3; typedef mat2 mat2x2; typedef quat fquat; typedef vec3 fvec3;

#define OPERATOR(V, T, op, update, name) V operator op(V, V) __native $g##name; V operator op(V, T) __native $g##name; \
  V operator op(T, V) __native $g##name; V &operator update(V &, V) __native $g##name##To; V &operator update(V &, T) __native $g##name##To;
#define EQUALS(V) bool operator==(V, V) __native $gEquals; bool operator!=(V, V) __native $gDiffers; std::string to_string(V) __native $gShow;
#define ARITHMETIC(V, T) OPERATOR(V, T, +, +=, Add) OPERATOR(V, T, -, -=, Subtract) OPERATOR(V, T, *, *=, Times) \
  OPERATOR(V, T, /, /=, Divide) V operator-(V) __native $gNegate; T *value_ptr(V) __native $gPointer; EQUALS(V)
#define MEASURES(V) float dot(V, V) __native $gDot; float length(V) __native $gLength; float length2(V) __native $gLength2; \
  V normalize(V) __native $gNormalize;
#define FLOATS(V) ARITHMETIC(V, float) MEASURES(V) float distance(V, V) __native $gDistance; V mix(V, V, float) __native $gMix; \
  V min(V, V) __native $gMin; V max(V, V) __native $gMax; V clamp(V, V, V) __native $gClamp; V clamp(V, float, float) __native $gClamp; \
  V abs(V) __native $gAbs; V floor(V) __native $gFloor; V radians(V) __native $gRadians; V degrees(V) __native $gDegrees; \
  V reflect(V i, V n) { return i - n * dot(n, i) * 2.0f; }
ARITHMETIC(ivec2, int) ARITHMETIC(ivec3, int) ARITHMETIC(uvec2, unsigned) ARITHMETIC(uvec3, unsigned) ARITHMETIC(ivec4, int) ARITHMETIC(uvec4, unsigned)
FLOATS(vec2) FLOATS(vec3) FLOATS(vec4)
vec3 cross(vec3, vec3) __native $gCross;
vec3 make_vec3(float *p) { return vec3(p[0], p[1], p[2]); }
float angle(vec3 a, vec3 b) { return acosf(clamp(dot(a, b), -1.0f, 1.0f)); }

#define SCALARS(T) T mix(T, T, T) __native $gMix; T radians(T) __native $gRadians; T degrees(T) __native $gDegrees; \
  T mod(T x, T y) { return x - y * floor(x / y); } T fract(T x) { return x - floor(x); } T sign(T x) { return (x > 0) - (x < 0); } \
  T length(T x) { return fabs(x); } T smoothstep(T a, T b, T x) { T t = clamp((x - a) / (b - a), 0, 1); return t * t * (3 - 2 * t); }
SCALARS(float) SCALARS(double)
#define CONSTANT(name, value) template <class T> T name() { return value; }
CONSTANT(pi, M_PI) CONSTANT(two_pi, 2 * M_PI) CONSTANT(half_pi, M_PI / 2) CONSTANT(quarter_pi, M_PI / 4) CONSTANT(epsilon, FLT_EPSILON)
CONSTANT(identity, T())

#define SQUARE(M, V, product, update) M operator*(M, M) __native product; M &operator*=(M &, M) __native update; \
  V operator*(M, V) __native $gApply; V operator*(V, M) __native $gApplyToRow; M operator*(M, float) __native $gScaled; \
  M operator*(float, M) __native $gScaled; M operator+(M, M) __native $gSum; M operator-(M, M) __native $gDifference; \
  M transpose(M) __native $gTranspose; M inverse(M) __native $gInverse; float determinant(M) __native $gDeterminant; \
  M inverseTranspose(M m) { return transpose(inverse(m)); } float *value_ptr(M) __native $gPointer; EQUALS(M)
SQUARE(mat2, vec2, $gProduct, $gProductTo) SQUARE(mat3, vec3, $gProduct, $gProductTo) SQUARE(mat4, vec4, multiply$glm, multiplyBy$glm)
mat4 make_mat4(float *) __native $gRead;
mat4 translate(mat4, vec3) __native translate$glm; mat4 translate(vec3) __native translate$glm;
mat4 scale(mat4, vec3) __native scale$glm; mat4 scale(vec3) __native scale$glm;
mat4 rotate(mat4, float, vec3) __native rotate$glm; mat4 rotate(float, vec3) __native rotate$glm;
mat4 eulerAngleX(float) __native eulerAngleX$glm; mat4 eulerAngleY(float) __native eulerAngleY$glm; mat4 eulerAngleZ(float) __native eulerAngleZ$glm;
mat4 eulerAngleXYZ(float, float, float) __native eulerAngleXYZ$glm;
mat4 eulerAngleYXZ(float, float, float) __native yawPitchRoll$glm; mat4 yawPitchRoll(float, float, float) __native yawPitchRoll$glm;
mat4 lookAt(vec3, vec3, vec3) __native lookAt$glm;
mat4 perspective(float, float, float, float) __native perspective$glm;
mat4 frustum(float, float, float, float, float, float) __native frustum$glm;
mat4 ortho(float, float, float, float, float, float) __native ortho$glm; mat4 ortho(float, float, float, float) __native ortho$glm;
vec3 unProject(vec3 at, mat4 model, mat4 lens, vec4 port) __native $gUnproject;

MEASURES(quat) EQUALS(quat)
quat angleAxis(float, vec3) __native $gAngleAxis;
quat operator*(quat, quat) __native $gCompose;
quat &operator*=(quat &a, quat b) { a = a * b; return a; }
quat operator*(quat, float) __native $gTimes; quat operator+(quat, quat) __native $gAdd; quat operator-(quat) __native $gNegate;
quat conjugate(quat q) { return quat(q.w, -q.x, -q.y, -q.z); }
quat inverse(quat q) { return conjugate(q) * (1 / dot(q, q)); }
quat rotate(quat q, float angle, vec3 axis) { return q * angleAxis(angle, normalize(axis)); }
quat slerp(quat, quat, float) __native $gSlerp;
quat quat_cast(mat4 m) { return quat(m); } quat quat_cast(mat3 m) { return quat(m); } quat toQuat(mat4 m) { return quat(m); }
mat4 mat4_cast(quat) __native mat4_cast$glm; mat4 toMat4(quat) __native mat4_cast$glm;
mat3 mat3_cast(quat) __native $gTurn;
vec3 operator*(quat q, vec3 v) { return mat3_cast(q) * v; }
vec4 operator*(quat q, vec4 v) { return vec4(q * vec3(v), v.w); }
vec3 rotate(quat q, vec3 v) { return q * v; }
vec3 rotate(vec3 v, float angle, vec3 axis) { return angleAxis(angle, normalize(axis)) * v; }
}
