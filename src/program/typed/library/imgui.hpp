// The values that Dear ImGui's functions take.
struct ImVec2 { float x, y; ImVec2(float x = 0, float y = 0) : x(x), y(y) {} };
struct ImVec4 { float x, y, z, w; ImVec4(float x = 0, float y = 0, float z = 0, float w = 0) : x(x), y(y), z(z), w(w) {} };
typedef ImVec4 ImColor;
