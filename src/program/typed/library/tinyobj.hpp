// tinyobjloader, in its present form and in that of before version 1. The files are read by obj.js.
namespace tinyobj {
typedef float real_t;
struct material_t {
  std::string name, ambient_texname, diffuse_texname, specular_texname, bump_texname, normal_texname;
  float ambient[3], diffuse[3], specular[3], emission[3], shininess, dissolve;
};
#if IS_OLD_LOADER
struct mesh_t { std::vector<float> positions, normals, texcoords; std::vector<unsigned> indices; std::vector<int> material_ids; };
struct shape_t { std::string name; mesh_t mesh; };
bool read(std::string path, std::vector<shape_t> &, shape_t, std::vector<material_t> &, material_t) __native $objMerged;
bool LoadObj(std::vector<shape_t> &shapes, std::vector<material_t> &materials, std::string &error, const char *path, ...) {
  bool isRead = read(path, shapes, shape_t(), materials, material_t());
  if (!isRead) error = "Cannot open file [" + std::string(path) + "]\n";
  return isRead;
}
std::string LoadObj(std::vector<shape_t> &shapes, std::vector<material_t> &materials, const char *path, ...) {
  std::string error;
  LoadObj(shapes, materials, error, path);
  return error;
}
#else
struct attrib_t { std::vector<float> vertices, normals, texcoords, colors; };
struct index_t { int vertex_index, normal_index, texcoord_index; };
struct mesh_t { std::vector<index_t> indices; std::vector<unsigned char> num_face_vertices; std::vector<int> material_ids; };
struct shape_t { std::string name; mesh_t mesh; };
bool read(std::string path, attrib_t &, std::vector<shape_t> &, shape_t, index_t, std::vector<material_t> &, material_t) __native $objIndexed;
bool LoadObj(attrib_t *attrib, std::vector<shape_t> *shapes, std::vector<material_t> *materials, std::string *error, const char *path, ...) {
  std::vector<material_t> unwanted;
  bool isRead = read(path, *attrib, *shapes, shape_t(), index_t(), materials ? *materials : unwanted, material_t());
  if (!isRead && error) *error = "Cannot open file [" + std::string(path) + "]\n";
  return isRead;
}
bool LoadObj(attrib_t *attrib, std::vector<shape_t> *shapes, std::vector<material_t> *materials, std::string *warning, std::string *error, const char *path, ...) {
  return LoadObj(attrib, shapes, materials, error, path);
}
struct ObjReaderConfig { bool triangulate = true, vertex_color = true; std::string mtl_search_path; };
struct ObjReader {
  attrib_t attrib; std::vector<shape_t> shapes; std::vector<material_t> materials; std::string error;
  bool ParseFromFile(std::string path, ...) { return LoadObj(&attrib, &shapes, &materials, &error, path.c_str()); }
  attrib_t &GetAttrib() { return attrib; }
  std::vector<shape_t> &GetShapes() { return shapes; }
  std::vector<material_t> &GetMaterials() { return materials; }
  std::string Error() { return error; }
  std::string Warning() { return ""; }
};
#endif
}
