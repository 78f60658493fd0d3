// As much of Assimp as reads the meshes of an OBJ file, in triangles. The file is read by obj.js.
struct aiVector3D { float x, y, z; };
struct aiString { std::string text; const char *C_Str() { return text.c_str(); } };
struct aiFace { unsigned mNumIndices, *mIndices; };
enum aiTextureType { aiTextureType_DIFFUSE = 1, aiTextureType_SPECULAR, aiTextureType_AMBIENT, aiTextureType_EMISSIVE, aiTextureType_HEIGHT, aiTextureType_NORMALS };
enum { AI_SCENE_FLAGS_INCOMPLETE = 1, aiProcess_CalcTangentSpace = 1, aiProcess_JoinIdenticalVertices = 2, aiProcess_Triangulate = 8, aiProcess_GenNormals = 32,
  aiProcess_GenSmoothNormals = 64, aiProcess_PreTransformVertices = 256, aiProcess_FlipUVs = 0x800000 };
struct aiMaterial {
  std::string image;
  unsigned GetTextureCount(int type) { return type == aiTextureType_DIFFUSE && !image.empty(); }
  int GetTexture(int type, unsigned index, aiString *path) { path->text = image; return GetTextureCount(type) - 1; }
};
struct aiMesh {
  unsigned mNumVertices, mNumFaces, mMaterialIndex;
  aiVector3D *mVertices, *mNormals, *mTangents, *mBitangents, *mTextureCoords[8];
  aiFace *mFaces;
  bool HasPositions() { return true; }
  bool HasNormals() { return mNormals; }
  bool HasTangentsAndBitangents() { return false; }
  bool HasTextureCoords(int set) { return mTextureCoords[set]; }
};
struct aiNode { unsigned mNumMeshes, *mMeshes, mNumChildren; aiNode **mChildren; };
struct aiScene { unsigned mFlags, mNumMeshes, mNumMaterials, mNumTextures, mNumAnimations, mNumCameras, mNumLights; aiNode *mRootNode; aiMesh **mMeshes; aiMaterial **mMaterials; };
aiScene *aiRead(std::string path, unsigned flags, aiScene, aiNode, aiMesh, aiFace, aiVector3D, aiMaterial) __native $objScene;
aiScene *aiImportFile(std::string path, unsigned flags) { return aiRead(path, flags, aiScene(), aiNode(), aiMesh(), aiFace(), aiVector3D(), aiMaterial()); }
void aiReleaseImport(aiScene *) {}
namespace Assimp {
struct Importer {
  aiScene *ReadFile(std::string path, unsigned flags) { return aiImportFile(path, flags); }
  const char *GetErrorString() { return "Unable to open file"; }
};
}
